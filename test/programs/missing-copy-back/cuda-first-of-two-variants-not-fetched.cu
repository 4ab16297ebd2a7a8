// Two kernels fill one buffer in turn, and the host sums its zeros in place of the first's result.
#include <cstdio>

__global__ void ones(int *out) { out[threadIdx.x] = 1; }
__global__ void twos(int *out) { out[threadIdx.x] = 2; }

int main() {
  int host[64] = {}, *device, sums[2] = {};
  cudaMalloc(&device, sizeof host);
  ones<<<1, 64>>>(device);
#ifdef FIXED
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
#endif
  for (int i = 0; i < 64; ++i) sums[0] += host[i]; // expect: missing-copy-back
  twos<<<1, 64>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 64; ++i) sums[1] += host[i];
  printf("%d %d\n", sums[0], sums[1]);
}
