// Work-items past a free bound return before the barrier.
__kernel void nb(__global const float *in, __global float *out, const int n) {
  __local float t[64];
  const int g = get_global_id(0), l = get_local_id(0);
#ifndef FIXED
  if (g >= n) return;
#endif
  t[l] = g < n ? in[g] : 0;
  barrier(CLK_LOCAL_MEM_FENCE); // expect: divergent-barrier // says: work-item 0 of work-group 64 reaches barrier(), but work-item 3 does not
  if (g < n) out[g] = t[l ^ 1];
}
