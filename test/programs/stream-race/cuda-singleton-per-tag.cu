// Each template argument has its own static stream.
// Repaired: both launches use the one stream that call_once made.
#include "../cuda_setup.h"
#include <mutex>

__global__ void fill(int *p, int n, int v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = v;
}

__global__ void add(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] += from[i];
}

template <class Tag> cudaStream_t streamOf() {
  static std::once_flag once;
  static cudaStream_t s;
  std::call_once(once, [] { s = newStream(); });
  return s;
}
struct Compute {};
struct Copy {};
#ifdef FIXED
using Reduce = Compute;
#else
using Reduce = Copy;
#endif

int main() {
  int *a = zeros(64), *b = zeros(64);
  fill<<<1, 64, 0, streamOf<Compute>()>>>(a, 64, 1);
  add<<<1, 64, 0, streamOf<Reduce>()>>>(b, a, 64); // expect: stream-race // says: kernel 'add' reads 'a' while kernel 'fill' may still be writing it
  cudaDeviceSynchronize();
}
