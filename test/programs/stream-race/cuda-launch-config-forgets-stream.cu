// The launch configuration leaves its stream null, so the kernel is not ordered with the non-
// blocking stream's download.
// Repaired: the launch configuration names the stream that downloads the result.
#include <cstdio>
#include <cuda_runtime.h>
#include <utility>
__global__ void affine(float *y, float a, float b) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = a * i + b;
}
template <class... P, class... A> void launch(void (*k)(P...), unsigned n, cudaStream_t s, A &&...args) {
  cudaLaunchConfig_t cfg{};
  cfg.blockDim = dim3(128);
  cfg.gridDim = dim3(n / 128);
#ifdef FIXED
  cfg.stream = s;
#endif
  cudaLaunchKernelEx(&cfg, k, std::forward<A>(args)...);
}

int main() {
  float *y, *h;
  cudaMalloc(&y, 640 * sizeof(float));
  cudaMallocHost(&h, 640 * sizeof(float));
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  launch(affine, 640, s, y, 2.f, 1.f);
  cudaMemcpyAsync(h, y, 640 * sizeof(float), cudaMemcpyDeviceToHost, s); // expect: stream-race
  cudaDeviceSynchronize();
  std::printf("%f\n", h[639]);
  cudaFreeHost(h);
  cudaFree(y);
}
