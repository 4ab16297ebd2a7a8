kernel void shift_all(global int *values) {
  values[get_global_id(0) + 1] = 0; // expect: out-of-bounds
}
