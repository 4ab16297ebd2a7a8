// Each column of blocks has a counter, whose last ticket says nothing of the other columns.
__global__ void total(volatile float *partial, unsigned *drawn, float *result) { // provedIf: drawn starts at 0 // unproved: it reads the next column
  __shared__ bool isLast;
  if (threadIdx.x == 0) {
    partial[blockIdx.x * 8 + blockIdx.y] = blockIdx.y;
    __threadfence();
    isLast = atomicAdd(&drawn[blockIdx.x], 1) == gridDim.y - 1;
  }
  __syncthreads();
#ifdef FIXED
  const int column = blockIdx.x;
#else
  const int column = (blockIdx.x + 1) % 4;
#endif
  if (isLast) result[blockIdx.x * 8 + threadIdx.x] = partial[column * 8 + threadIdx.x];
}
void run(float *partial, unsigned *drawn, float *result) {
  total<<<dim3(4, 8), 8>>>(partial, drawn, result);
}
