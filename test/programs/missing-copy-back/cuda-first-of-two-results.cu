// Two kernels share one pair of buffers, and only the second result is fetched.
#include <cstdio>

__global__ void fill(float *cells, float value) { cells[threadIdx.x] = value; }

int main() {
  float *device, *host;
  cudaMalloc(&device, 256 * sizeof(float));
  cudaMallocHost(&host, 64 * sizeof(float));
  fill<<<1, 256>>>(device, 1);
#ifdef FIXED
  cudaMemcpy(host, device, 64 * sizeof(float), cudaMemcpyDeviceToHost);
#endif
  printf("%f\n", host[0]); // expect: missing-copy-back
  fill<<<1, 256>>>(device, 2);
  cudaMemcpy(host, device, 64 * sizeof(float), cudaMemcpyDeviceToHost);
  printf("%f\n", host[0]);
}
