// Keys that are cut down to a bin repeat, though there are enough bins for all threads.
__global__ void countDigits(const unsigned *keys, unsigned *counts) {
  __shared__ unsigned bins[256];
  const int i = blockIdx.x * 256 + threadIdx.x;
  bins[threadIdx.x] = 0;
  __syncthreads();
#ifdef FIXED
  atomicAdd(&bins[keys[i] % 256], 1);
#else
  ++bins[keys[i] % 256]; // expect: overlapping-write // says: thread 0 and thread 1 both write bins[0]
#endif
  __syncthreads();
  counts[i] = bins[threadIdx.x];
}

// An array of indices may have no repeats, however narrow they are.
__global__ void addPermuted(const unsigned char *order, float *values) { // kernel: inconclusive
  __shared__ float sums[256];
  const int i = blockIdx.x * 256 + threadIdx.x;
  sums[threadIdx.x] = 1;
  __syncthreads();
  sums[order[i]] += values[i]; // possible: overlapping-write|read-write-race // says: unless the indices in the data keep them apart
  __syncthreads();
  values[i] = sums[threadIdx.x];
}

void run(const unsigned *keys, unsigned *counts, const unsigned char *order, float *values) {
  countDigits<<<32, 256>>>(keys, counts);
  addPermuted<<<32, 256>>>(order, values);
}
