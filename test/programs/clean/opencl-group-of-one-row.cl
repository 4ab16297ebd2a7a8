// The kernel could take several rows, but only with one do its work-items keep apart.
kernel void clear(local float *sums, int length, int copies) { // kernel: inconclusive
  for (int i = get_local_id(0); i < length * copies; i += get_local_size(0))
    sums[get_local_id(1) * length + i] += 1; // possible: overlapping-write|read-write-race
}
