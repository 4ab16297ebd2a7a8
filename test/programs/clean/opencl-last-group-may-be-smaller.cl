// `ctz` needs OpenCL C 2.0, whose last work-group may be smaller than the rest. That group would
// then place its slice by its own size.
kernel void lowestBits(global const int *restrict in, global int *restrict out) { // provedIf: its work-groups are all one size
  out[get_group_id(0) * get_local_size(0) + get_local_id(0)] = ctz(in[get_global_id(0)]);
}

kernel void lowestBitsOfAny(global const int *restrict in, global int *restrict out) {
  out[get_group_id(0) * get_enqueued_local_size(0) + get_local_id(0)] = ctz(in[get_global_id(0)]);
}
