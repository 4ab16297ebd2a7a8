// Memory from a pool exists only for work that follows the allocation.
#include <stdio.h>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

int main() {
  cudaStream_t owner, user;
  cudaStreamCreate(&owner);
  cudaStreamCreate(&user);
  float *scratch;
  cudaMallocAsync(&scratch, 256 * sizeof(float), owner);
#ifdef FIXED
  cudaStreamSynchronize(owner);
#endif
  fill<<<1, 256, 0, user>>>(scratch, 256, 0); // expect: stream-race
  cudaFreeAsync(scratch, user);
  cudaDeviceSynchronize();
}
