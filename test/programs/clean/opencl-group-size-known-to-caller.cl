// Each is correct for the work-group size that its caller uses, so none has a certain finding.
__kernel void two_teams(__global float *out) { // kernel: inconclusive
  const int team = get_local_id(0) / 16;
  if (get_local_id(0) % 16 == 0) out[2 * get_group_id(0) + team] = team;
}
__kernel void one_row_each(__global const float *in, __global float *out) { // kernel: inconclusive
  __local float row[64];
  row[get_local_id(0)] = in[64 * get_global_id(1) + get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[64 * get_global_id(1) + get_local_id(0)] = row[63 - get_local_id(0)];
}
__kernel void rows_or_batches(__global float *out) { // kernel: inconclusive
  if (get_local_id(0) == 0) out[get_group_id(1) + get_group_id(2)] = get_group_id(2);
}
