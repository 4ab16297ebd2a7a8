// Each is correct for the work-group size that its caller uses, so none has a certain finding.
__kernel void two_teams(__global float *out) { // provedIf: (get_local_size(0) + 15) / 16 <= 2
  const int team = get_local_id(0) / 16;
  if (get_local_id(0) % 16 == 0) out[2 * get_group_id(0) + team] = team; // possible: overlapping-write
}
__kernel void one_row_each(__global const float *in, __global float *out) { // provedIf: get_local_size(0) <= 64; get_local_size(1) == 1
  __local float row[64];
  row[get_local_id(0)] = in[64 * get_global_id(1) + get_local_id(0)]; // possible: overlapping-write // says: unless get_local_size(1) == 1
  barrier(CLK_LOCAL_MEM_FENCE);
  out[64 * get_global_id(1) + get_local_id(0)] = row[63 - get_local_id(0)]; // possible: overlapping-write // says: unless get_local_size(0) <= 64
}
__kernel void rows_or_batches(__global float *out) { // provedIf: get_num_groups(2) == 1
  if (get_local_id(0) == 0) out[get_group_id(1) + get_group_id(2)] = get_group_id(2); // possible: overlapping-write
}
