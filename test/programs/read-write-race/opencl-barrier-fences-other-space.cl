// A barrier orders only the address spaces that its flags name.
__kernel __attribute__((reqd_work_group_size(32, 1, 1)))
void rotate_rows(__global const int *in, __global int *staged, __global int *out) {
  const size_t first = 32 * get_group_id(0), me = get_local_id(0);
  staged[first + me] = in[first + me]; // expect: read-write-race
#ifdef FIXED
  barrier(CLK_GLOBAL_MEM_FENCE);
#else
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  out[first + me] = staged[first + (me + 1) % 32]; // expect: read-write-race // says: this barrier does not fence global memory
}
