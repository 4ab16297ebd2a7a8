// OpenCL C takes a shift count modulo the width of the type, so this shifts an int by 1, not by 33.
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void spread(global int *out) {
  const int i = get_local_id(0);
#ifdef FIXED
  out[get_group_id(0) * 64 + (i >> 32)] = i;
#else
  out[get_group_id(0) * 64 + (i >> 33)] = i; // expect: overlapping-write
#endif
}
