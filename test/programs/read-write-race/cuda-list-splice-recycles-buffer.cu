// The splice moves nothing, so the stencil runs in place.
// Repaired: the splice moves the output buffer to the front.
#include "../cuda_setup.h"
#include <list>

__global__ void smooth(int *to, const int *from, int n) { // unproved: what the host chose was not followed // provedIf: its pointer arguments do not overlap
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + 1 < n) to[i] = from[i] + from[i + 1] + 1;
}

int main() {
  std::list<int *> lru{zeros(128), zeros(128), zeros(128)};
  int *in = lru.front();
#ifdef FIXED
  lru.splice(lru.begin(), lru, std::prev(lru.end()));
#else
  lru.splice(lru.begin(), lru, lru.begin());
#endif
  smooth<<<2, 64>>>(lru.front(), in, 128);
  cudaDeviceSynchronize();
  for (int *p : lru) cudaFree(p);
}
