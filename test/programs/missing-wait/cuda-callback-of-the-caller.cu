// What the caller's function does is not known, but it runs before the copy starts.
#include <functional>

__global__ void fill(int *out) { out[threadIdx.x] = threadIdx.x; }

int firstOf(const std::function<void(int *)> &prepare) {
  int *device, *host;
  cudaMalloc(&device, 64 * sizeof(int));
  cudaMallocHost(&host, 64 * sizeof(int));
  int attempts = 0;
  prepare(&attempts);
  fill<<<1, 64>>>(device);
  cudaMemcpyAsync(host, device, 64 * sizeof(int), cudaMemcpyDeviceToHost);
#ifdef FIXED
  cudaDeviceSynchronize();
#endif
  return host[0]; // expect: missing-wait
}
