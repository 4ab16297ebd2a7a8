// Each device waits for its own event, and then copies from its peer, whose kernel may still run.
// Repaired: each device waits for its peer's event before it copies from the peer.
#include <cuda_runtime.h>
struct Gpu {
  float *field, *halo;
  cudaStream_t stream;
  cudaEvent_t stepped;
};
__global__ void step(float *f, int rank) { f[threadIdx.x] = rank + 0.01f * threadIdx.x; }

int main() {
  int count = 0;
  cudaGetDeviceCount(&count);
  if (count < 2) return 0;
  Gpu g[2];
  for (int d = 0; d < 2; ++d) {
    cudaSetDevice(d);
    cudaMalloc(&g[d].field, 512 * sizeof(float));
    cudaMalloc(&g[d].halo, 16 * sizeof(float));
    cudaStreamCreate(&g[d].stream);
    cudaEventCreateWithFlags(&g[d].stepped, cudaEventDisableTiming);
    step<<<1, 512, 0, g[d].stream>>>(g[d].field, d);
    cudaEventRecord(g[d].stepped, g[d].stream);
  }
  for (int d = 0; d < 2; ++d) {
    const int peer = 1 - d;
    cudaSetDevice(d);
#ifdef FIXED
    cudaStreamWaitEvent(g[d].stream, g[peer].stepped, 0);
#else
    cudaStreamWaitEvent(g[d].stream, g[d].stepped, 0);
#endif
    cudaMemcpyPeerAsync(g[d].halo, d, g[peer].field, peer, 16 * sizeof(float), g[d].stream); // expect: stream-race
  }
  for (Gpu &gpu : g) cudaStreamSynchronize(gpu.stream);
  for (Gpu &gpu : g) { cudaFree(gpu.field); cudaFree(gpu.halo); }
}
