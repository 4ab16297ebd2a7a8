__attribute__((reqd_work_group_size(32, 1, 1))) kernel void sweep(global float *data) {
  local float column[32];
  const int t = get_local_id(0);
  column[t] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum; //+
  if (t < 20)
  {
    float sum = 0; //-
    sum = 0; //+
    for (int k = 0; k < 20; ++k) sum += column[k];
  } //+
  barrier(CLK_LOCAL_MEM_FENCE); //+
  if (t < 20) //+
  { //+
    column[t] /= sum;
  }
  data[get_global_id(0)] = column[t];
}
