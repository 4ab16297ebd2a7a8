// The count of runs comes from a library, and is at most the two values that there are.
// Repaired: the lengths are indexed from 0.
int countRuns(const int *values);

__global__ void clearLengths(int *lengths) {
#ifdef FIXED
  lengths[blockIdx.x] = 0; // possible: out-of-bounds
#else
  lengths[blockIdx.x + 2] = 0; // expect: out-of-bounds
#endif
}

void run(const int *values) {
  const int runs = countRuns(values);
  int *lengths;
  cudaMalloc(&lengths, 2 * sizeof(int));
  clearLengths<<<runs, 1>>>(lengths);
}
