__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void pairs(global const int *in, global int *out, int n) {
  local int tile[64];
  const int t = get_local_id(0), i = get_global_id(0);
  int value = 0;
  if (i >= n) return; //-
  value = in[i]; //-
  const bool active = !(i >= n); //+
  if (active) value = in[i]; //+
  tile[t] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = tile[t] + tile[t ^ 1]; //-
  if (active) out[i] = tile[t] + tile[t ^ 1]; //+
}
