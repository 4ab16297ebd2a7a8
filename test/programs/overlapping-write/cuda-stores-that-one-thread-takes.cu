// A tree has one root, and a sum never equals the number that only keeps it from being optimised out.
__global__ void findRoot(const int *parents, int *root) { // provedIf: distinct(parents)
  if (parents[threadIdx.x] == -1) *root = threadIdx.x; // possible: overlapping-write // says: unless distinct(parents)
}

__global__ void measureLoads(const float *values, float *sink, int count) { // kernel: inconclusive
  float sum = 0;
  for (int i = threadIdx.x; i < count; i += blockDim.x) sum += values[i];
#ifdef FIXED
  if (sum == 123.456f) *sink = sum; // possible: overlapping-write // says: unless the values of 'sum' are distinct
#else
  if (sum > 123.456f) *sink = sum; // expect: overlapping-write
#endif
}

void run(const int *parents, int *root, const float *values, float *sink) {
  findRoot<<<1, 256>>>(parents, root);
  measureLoads<<<1, 256>>>(values, sink, 4096);
}
