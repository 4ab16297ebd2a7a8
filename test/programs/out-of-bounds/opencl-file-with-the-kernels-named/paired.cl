kernel void mark_first(global int *values) {
  values[2 * get_global_id(0)] = 1; // expect: out-of-bounds
}

kernel void clear_head(global int *values) { values[get_global_id(0)] = 0; }
