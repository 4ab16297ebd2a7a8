// One block clears the total while the others already add to it.
__global__ void sum(const int *values, int *total) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifndef FIXED
  if (i == 0) *total = 0; // expect: overlapping-write
#endif
  __syncthreads();
  atomicAdd(total, values[i]); // expect: overlapping-write
}
