// The tile is read while the group's copy may still be filling it.
__kernel __attribute__((reqd_work_group_size(64, 1, 1)))
void twice(__global const float *in, __global float *out) {
  __local float tile[64];
  event_t done = async_work_group_copy(tile, in + 64 * get_group_id(0), 64, 0); // expect: read-write-race
#ifdef FIXED
  wait_group_events(1, &done);
#endif
  out[get_global_id(0)] = 2 * tile[get_local_id(0)]; // expect: read-write-race
}
