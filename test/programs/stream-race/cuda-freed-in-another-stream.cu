// Memory from a pool is freed in a stream that does not follow its user.
#include <stdio.h>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

int main() {
  cudaStream_t owner, user;
  cudaStreamCreate(&owner);
  cudaStreamCreate(&user);
  cudaEvent_t event;
  cudaEventCreate(&event);
  float *scratch;
  cudaMallocAsync(&scratch, 256 * sizeof(float), owner);
  cudaEventRecord(event, owner);
  cudaStreamWaitEvent(user, event);
  fill<<<1, 256, 0, user>>>(scratch, 256, 0);
#ifdef FIXED
  cudaEventRecord(event, user);
  cudaStreamWaitEvent(owner, event);
#endif
  cudaFreeAsync(scratch, owner); // expect: stream-race // says: cudaFreeAsync frees 'scratch' while kernel 'fill' may still be writing it
  cudaDeviceSynchronize();
}
