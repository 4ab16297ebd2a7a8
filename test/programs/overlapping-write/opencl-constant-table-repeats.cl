// A constant table is known, so a repeated entry is certain.
#ifdef FIXED
__constant int slots[4] = {3, 1, 0, 2};
#else
__constant int slots[4] = {3, 1, 3, 2};
#endif
__kernel __attribute__((reqd_work_group_size(4, 1, 1))) void place(__global int *out) {
  out[4 * get_group_id(0) + slots[get_local_id(0)]] = get_local_id(0); // expect: overlapping-write
}
