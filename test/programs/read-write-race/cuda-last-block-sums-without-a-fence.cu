// The last ticket shows that the other blocks have drawn theirs; only a fence publishes their sums.
__device__ unsigned drawn = 0;
__global__ void total(volatile float *partial, float *result) { // provedIf: drawn starts at 0
  __shared__ bool isLast;
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = blockIdx.x; // expect: read-write-race
#ifdef FIXED
    __threadfence();
#endif
    isLast = atomicInc(&drawn, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (isLast) result[threadIdx.x] = partial[threadIdx.x];
}
void run() {
  float *partial, *result;
  cudaMalloc(&partial, 32 * sizeof(float));
  cudaMalloc(&result, 32 * sizeof(float));
  total<<<32, 32>>>(partial, result);
}
