// The layout copies the pitch before a later global widens it.
// Repaired: the layout copies the pitch after a global has widened it.
#include "../cuda_setup.h"

__global__ void rows(int *p, int pitch) {
  p[blockIdx.x * pitch + threadIdx.x] = blockIdx.x; // expect: overlapping-write
}

static int widest = 32;
struct Require {
  explicit Require(int w) {
    if (w > widest) widest = w;
  }
};
struct Layout {
  int pitch = widest;
};
#ifdef FIXED
static Require colour(64);
#endif
static Layout layout;
#ifndef FIXED
static Require colour(64);
#endif

int main() {
  int *d = zeros(256);
  rows<<<4, 64>>>(d, layout.pitch);
  cudaDeviceSynchronize();
}
