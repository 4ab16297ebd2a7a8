// The throw jumps over the wait, and the handler prints the checkpoint that is still being
// downloaded.
// Repaired: the handler waits for the stream before it prints the checkpoint.
#include <cstdio>
#include <cuda_runtime.h>
#include <stdexcept>
__global__ void seed(double *x) { x[threadIdx.x] = 0.5 * threadIdx.x; }
static void requireStable(double dt, double dx) {
  if (dt > dx) throw std::domain_error("time step too large");
}

int main() {
  double *x, *checkpoint;
  cudaMalloc(&x, 200 * sizeof(double));
  cudaMallocHost(&checkpoint, 200 * sizeof(double));
  cudaStream_t s;
  cudaStreamCreate(&s);
  try {
    seed<<<1, 200, 0, s>>>(x);
    cudaMemcpyAsync(checkpoint, x, 200 * sizeof(double), cudaMemcpyDeviceToHost, s);
    requireStable(0.2, 0.1);
    cudaStreamSynchronize(s);
    std::printf("done: %g\n", checkpoint[199]);
  } catch (const std::exception &e) {
#ifdef FIXED
    cudaStreamSynchronize(s);
#endif
    std::printf("%s; last state %g\n", e.what(), checkpoint[199]); // expect: missing-wait
  }
  cudaStreamSynchronize(s);
  cudaFreeHost(checkpoint);
  cudaFree(x);
}
