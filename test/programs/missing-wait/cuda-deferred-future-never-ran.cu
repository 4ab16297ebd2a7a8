// wait_for does not run a deferred task, so nothing has waited for the download when it is summed.
// Repaired: wait runs the deferred task, which waits for the download, before the sum.
#include <chrono>
#include <cstdio>
#include <cuda_runtime.h>
#include <future>
#include <numeric>
__global__ void weights(float *w) { w[threadIdx.x] = 1.0f / (1 + threadIdx.x); }

int main() {
  constexpr int n = 320;
  float *d, *h;
  cudaMalloc(&d, n * sizeof(float));
  cudaMallocHost(&h, n * sizeof(float));
  cudaStream_t s;
  cudaStreamCreate(&s);
  weights<<<1, n, 0, s>>>(d);
  cudaMemcpyAsync(h, d, n * sizeof(float), cudaMemcpyDeviceToHost, s);
  std::future<cudaError_t> ready = std::async(std::launch::deferred, [s] { return cudaStreamSynchronize(s); });
#ifdef FIXED
  ready.wait();
#else
  ready.wait_for(std::chrono::seconds(5));
#endif
  std::printf("%f\n", std::accumulate(h, h + n, 0.0f)); // expect: missing-wait
  const bool failed = ready.get() != cudaSuccess;
  cudaFreeHost(h);
  cudaFree(d);
  return failed;
}
