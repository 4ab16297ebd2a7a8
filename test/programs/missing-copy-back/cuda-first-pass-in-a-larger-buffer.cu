// The device's buffer has room to spare, and the host looks at it after each of two passes.
#include <cstdio>
#include <cstring>

__global__ void count(int *sums) { sums[threadIdx.x] = threadIdx.x; }
__global__ void twice(int *sums) { sums[threadIdx.x] *= 2; }

int main() {
  int *host, *device;
  cudaMallocHost(&host, 256 * sizeof(int));
  std::memset(host, 0, 256 * sizeof(int));
  cudaMalloc(&device, 1024 * sizeof(int));
  count<<<1, 256>>>(device);
  cudaDeviceSynchronize();
#ifdef FIXED
  cudaMemcpy(host, device, 256 * sizeof(int), cudaMemcpyDeviceToHost);
#endif
  std::printf("%d\n", host[255]); // expect: missing-copy-back
  twice<<<1, 256>>>(device);
  cudaMemcpy(host, device, 256 * sizeof(int), cudaMemcpyDeviceToHost);
  std::printf("%d\n", host[255]);
}
