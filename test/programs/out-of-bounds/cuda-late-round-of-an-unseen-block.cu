// The block is not seen, and the array holds one of 256 threads. The last rounds of the loop run only for
// larger ones. Repaired: the array is indexed from its middle.
__global__ void scan(int *values) {
  __shared__ int sums[512];
  const int t = threadIdx.x + blockDim.x;
  sums[threadIdx.x] = 0;
  sums[t] = values[blockIdx.x * blockDim.x + threadIdx.x]; // possible: out-of-bounds
  __syncthreads();
  for (int step = 1; step < blockDim.x; step *= 2) {
#ifdef FIXED
    const int left = sums[t - step]; // possible: out-of-bounds
#else
    const int left = sums[int(threadIdx.x) - step]; // expect: out-of-bounds
#endif
    __syncthreads();
    sums[t] += left; // possible: out-of-bounds
    __syncthreads();
  }
  values[blockIdx.x * blockDim.x + threadIdx.x] = sums[t]; // possible: out-of-bounds
}
