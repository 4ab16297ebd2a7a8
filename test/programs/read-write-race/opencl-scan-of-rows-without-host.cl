// Each row of the grid is scanned by groups that are one work-item high, which no launch shows.
// Repaired: a barrier follows the clearing of the last sum.
kernel void scanRows(global float *rows, global float *totals, local float *sums, int width) { // provedIf: width >= get_local_size(0); get_local_size(1) == 1
  const int t = get_local_id(0), last = get_local_size(0) - 1, row = get_global_id(1);
  sums[t] = rows[row * width + t]; // possible: overlapping-write|read-write-race
  barrier(CLK_LOCAL_MEM_FENCE);
  if (t == last) {
    sums[last + 1] = sums[last]; // possible: overlapping-write|read-write-race
    sums[last] = 0; // expect: read-write-race // possible: overlapping-write|read-write-race
  }
#ifdef FIXED
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  totals[row * width + t] = sums[last - t]; // expect: read-write-race // possible: overlapping-write
}
