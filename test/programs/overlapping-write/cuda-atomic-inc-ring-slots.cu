// The counter wraps after 64 tickets although 128 are drawn.
// Repaired: the counter wraps only after all 128 tickets.
#include "../cuda_setup.h"
#include <deque>

__global__ void push(int *ring, unsigned *head, unsigned last) {
  unsigned slot = atomicInc(head, last);
  ring[slot] = blockIdx.x * blockDim.x + threadIdx.x; // expect: overlapping-write
}

int main() {
  int *ring = zeros(128);
  unsigned *head = (unsigned *)zeros(1);
  std::deque<unsigned> sizes{64};
  sizes.push_front(128);
#ifdef FIXED
  for (int i = 0; i < 2; ++i) push<<<2, 64>>>(ring, head, sizes.front() - 1);
#else
  for (int i = 0; i < 2; ++i) push<<<2, 64>>>(ring, head, sizes.back() - 1);
#endif
  cudaDeviceSynchronize();
}
