// The helper fences local memory when to_global says that the pointer is global.
// Repaired: the helper fences the address space that the generic pointer is in.
#if __OPENCL_C_VERSION__ < 200
#error "build with -cl-std=CL2.0"
#endif

static float swap_with_partner(float *scratch, float mine) {
  const size_t me = get_local_id(0);
  scratch[me] = mine;
  if (to_global(scratch) != NULL)
#ifdef FIXED
    work_group_barrier(CLK_GLOBAL_MEM_FENCE);
#else
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
#endif
  else
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
  return scratch[me ^ 32]; // expect: read-write-race
}

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void exchange(global float *restrict spill, global float *restrict out) {
  if (get_num_groups(1) != 1 || get_num_groups(2) != 1) return;
  const size_t base = get_group_id(0) * 64;
  out[base + get_local_id(0)] = swap_with_partner(spill + base, (float)get_local_id(0));
}
