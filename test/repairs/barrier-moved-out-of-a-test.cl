__attribute__((reqd_work_group_size(64, 1, 1))) kernel void spread(global int *data) {
  local int first;
  const int t = get_local_id(0);
  if (t == 0) {
    first = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE); //-
  } //+
  barrier(CLK_LOCAL_MEM_FENCE); //+
  if (t == 0) { //+
    data[get_global_id(0)] = 0;
  }
  if (t != 0) data[get_global_id(0)] = first;
}
