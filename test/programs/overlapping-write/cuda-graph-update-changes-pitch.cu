// The executable graph is updated with a pitch below the width.
// Repaired: the placeholder pitch is updated before the graph ever runs.
#include "../cuda_setup.h"

__global__ void rows(int *p, int pitch) {
  p[blockIdx.x * pitch + threadIdx.x] = blockIdx.x; // expect: overlapping-write
}

static cudaGraph_t record(cudaStream_t s, int *d, int pitch) {
  cudaGraph_t g;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  rows<<<4, 64, 0, s>>>(d, pitch);
  cudaStreamEndCapture(s, &g);
  return g;
}

int main() {
  int *d = zeros(256);
  auto s = newStream();
  cudaGraphExec_t exec;
#ifdef FIXED
  cudaGraphInstantiate(&exec, record(s, d, 0), 0);
#else
  cudaGraphInstantiate(&exec, record(s, d, 64), 0);
#endif
  cudaGraphExecUpdateResultInfo info;
#ifdef FIXED
  if (cudaGraphExecUpdate(exec, record(s, d, 64), &info) != cudaSuccess) return 1;
#else
  if (cudaGraphExecUpdate(exec, record(s, d, 32), &info) != cudaSuccess) return 1;
#endif
  cudaGraphLaunch(exec, s);
  cudaStreamSynchronize(s);
}
