// The health check only calls getters, none of which waits for the download.
// Repaired: the health check ends by synchronizing the stream.
#include <cstdio>
#include <cuda_runtime.h>
__global__ void residuals(float *r) { r[threadIdx.x] = 1.f / (threadIdx.x + 2); }
static bool healthy(cudaStream_t s) {
  unsigned flags;
  int priority;
  cudaStreamCaptureStatus capture;
  cudaStreamGetFlags(s, &flags);
  cudaStreamGetPriority(s, &priority);
  cudaStreamIsCapturing(s, &capture);
#ifdef FIXED
  return cudaStreamSynchronize(s) == cudaSuccess;
#else
  return cudaPeekAtLastError() == cudaSuccess;
#endif
}

int main() {
  float *r, *h;
  cudaMalloc(&r, 50 * sizeof(float));
  cudaMallocHost(&h, 50 * sizeof(float));
  cudaStream_t s;
  cudaStreamCreateWithPriority(&s, cudaStreamNonBlocking, 0);
  residuals<<<1, 50, 0, s>>>(r);
  cudaMemcpyAsync(h, r, 50 * sizeof(float), cudaMemcpyDeviceToHost, s);
  if (!healthy(s)) return 1;
  std::printf("%g\n", h[49]); // expect: missing-wait // says: the host reads 'h' while cudaMemcpyAsync may still be writing it
  cudaFree(r);
  cudaFreeHost(h);
}
