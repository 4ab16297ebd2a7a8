// A kernel for one group asks for its id out of habit. Repaired: each work-item has its own element.
kernel void doubleTile(global int *tile) { // provedIf: get_num_groups(0) == 1
  const int group = get_group_id(0), t = get_local_id(0);
#ifdef FIXED
  tile[t] *= 2; // possible: overlapping-write|read-write-race
#else
  tile[t / 2] *= 2; // expect: overlapping-write
#endif
}
