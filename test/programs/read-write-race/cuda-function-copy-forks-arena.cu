// A copied std::function has its own cursor and hands out the same slice.
// Repaired: both users share one bump allocator through std::ref.
#include "../cuda_setup.h"
#include <functional>

__global__ void smooth(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + 1 < n) to[i] = from[i] + from[i + 1] + 1; // expect: read-write-race
}

int main() {
  int *arena = zeros(256);
  std::function<int *(int)> take = [arena, used = 0](int n) mutable {
    used += n;
    return arena + used - n;
  };
#ifdef FIXED
  std::function<int *(int)> other = std::ref(take);
#else
  std::function<int *(int)> other = take;
#endif
  int *in = take(128);
  int *out = other(128);
  smooth<<<2, 64>>>(out, in, 128);
  cudaDeviceSynchronize();
}
