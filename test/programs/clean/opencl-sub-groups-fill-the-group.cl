// Two sub-groups of 16 take the rows of one group, so the caller's groups have 32 work-items.
__attribute__((intel_reqd_sub_group_size(16)))
kernel void rowSums(global const float *in, global float *out, int length) { // provedIf: (get_local_size(0) + 15) / 16 <= 2
  const int row = get_group_id(0) * 2 + get_sub_group_id();
  const float sum = sub_group_reduce_add(in[row * length + get_sub_group_local_id()]);
  if (get_sub_group_local_id() == 0) out[row] = sum; // possible: overlapping-write // says: unless (get_local_size(0) + 15) / 16 <= 2
}
