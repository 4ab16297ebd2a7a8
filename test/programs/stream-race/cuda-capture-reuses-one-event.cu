// The side branch is joined after its result is used.
// Repaired: one event serves for the fork and the join.
#include "../cuda_setup.h"

__global__ void fill(int *p, int n, int v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = v;
}

__global__ void add(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] += from[i];
}

static cudaEvent_t newEvent() {
  cudaEvent_t e;
  cudaEventCreateWithFlags(&e, cudaEventDisableTiming);
  return e;
}

int main() {
  int *a = zeros(64), *b = zeros(64);
  auto s = newStream(), t = newStream();
  auto e = newEvent();
  auto order = [e](cudaStream_t before, cudaStream_t after) {
    cudaEventRecord(e, before);
    cudaStreamWaitEvent(after, e);
  };
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  order(s, t);
  fill<<<1, 64, 0, t>>>(a, 64, 1);
  fill<<<1, 64, 0, s>>>(b, 64, 2);
#ifdef FIXED
  order(t, s);
#endif
  add<<<1, 64, 0, s>>>(b, a, 64); // expect: stream-race // says: kernel 'add' reads 'a' while kernel 'fill' may still be writing it
#ifndef FIXED
  order(t, s);
#endif
  cudaGraph_t g;
  cudaStreamEndCapture(s, &g);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, g, 0);
  for (int i = 0; i < 3; ++i) {
    cudaGraphLaunch(exec, t);
  }
  cudaStreamSynchronize(t);
}
