// resize keeps the old second element, which is the input.
// Repaired: the inserted buffer is the second element after resize and swap.
#include "../cuda_setup.h"
#include <vector>

__global__ void smooth(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + 1 < n) to[i] = from[i] + from[i + 1] + 1; // expect: read-write-race
}

int main() {
  int *a = zeros(128), *b = zeros(128);
  std::vector<int *> staged{a}, live;
#ifdef FIXED
  staged.insert(staged.begin() + 1, b);
#else
  staged.insert(staged.begin(), a);
#endif
  staged.resize(3, b);
  live.swap(staged);
  smooth<<<2, 64>>>(live[1], live[0], 128);
  cudaDeviceSynchronize();
  cudaFree(a);
  cudaFree(b);
}
