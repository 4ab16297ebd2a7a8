// Disjoint intervals hold a position once. Many values can lie in one range.
__global__ void locate(const int *starts, const int *lengths, int position, int *found) { // provedIf: consecutive(starts, lengths)
  const int start = starts[threadIdx.x];
#ifdef FIXED
  if (start <= position && position < start + lengths[threadIdx.x]) *found = threadIdx.x; // possible: overlapping-write
#else
  if (start <= position && position < start + 100) *found = threadIdx.x; // expect: overlapping-write
#endif
}

void run(const int *starts, const int *lengths, int position, int *found) {
  locate<<<1, 128>>>(starts, lengths, position, found);
}
