// Distinct or sorted data lets only one thread store.
__global__ void position_of(const float *values, const float *best, int *where) { // kernel: inconclusive
  if (values[threadIdx.x] == *best) *where = threadIdx.x; // possible: overlapping-write // says: unless the values of 'values' are distinct
}
__global__ void bracket(const float *sums, float x, int *where) { // kernel: inconclusive
  if (sums[threadIdx.x] < x && x <= sums[threadIdx.x + 1]) *where = threadIdx.x; // possible: overlapping-write // says: unless 'sums' is sorted
}
