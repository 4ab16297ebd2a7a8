// The maximum of each work-group's values, by a tree in local memory.
__kernel __attribute__((reqd_work_group_size(64, 1, 1))) void
group_maximum(__global const float *values, __global float *maxima) {
  __local float best[64];
  const size_t me = get_local_id(0);
  best[me] = values[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t step = 32; step > 0; step /= 2) {
    if (me < step) {
      best[me] = fmax(best[me], best[me + step]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (me == 0) maxima[get_group_id(0)] = best[0];
}
