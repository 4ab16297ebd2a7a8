// Only the author knows what the work-items past the end should put in the tile.
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void least(global const int *in, global int *out, int n) {
  local int tile[64];
  const int t = get_local_id(0), i = get_global_id(0);
  if (i >= n) return;
  tile[t] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = min(tile[t], tile[t ^ 1]);
}
