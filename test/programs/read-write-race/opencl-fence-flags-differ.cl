// A work-item's flags order its own accesses, and the writer passes none.
__kernel __attribute__((reqd_work_group_size(4, 1, 1))) void hand_over(__local int *slot, __global int *out) {
  const size_t me = get_local_id(0);
  if (me == 0) *slot = get_group_id(0); // expect: read-write-race
#ifdef FIXED
  barrier(me == 0 ? CLK_LOCAL_MEM_FENCE : 0);
#else
  barrier(me == 1 ? CLK_LOCAL_MEM_FENCE : 0);
#endif
  out[get_global_id(0)] = *slot; // expect: read-write-race
}
