#ifndef SHARE
#define SHARE 1
#endif

kernel void spread(global int *cells) {
  cells[get_global_id(0) / SHARE] = get_global_id(0); // expect: overlapping-write
}
