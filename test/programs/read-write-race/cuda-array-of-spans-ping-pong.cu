// The two spans in the argument overlap by half.
// Repaired: the two spans in the argument are the halves of one allocation.
#include "../cuda_setup.h"
#include <cuda/std/span>
#include <cuda/std/array>

using View = cuda::std::span<int>;
__global__ void relax(cuda::std::array<View, 2> v) {
  int t = threadIdx.x;
  for (int step = 0; step < 4; ++step) {
    View from = v[step & 1], to = v[~step & 1];
    to[t] = from[t] + from[(t + 1) % from.size()] + 1; // expect: read-write-race
    __syncthreads();
  }
}

int main() {
  View all(zeros(128), 128);
#ifdef FIXED
  cuda::std::array<View, 2> v{all.first(64), all.last(64)};
#else
  cuda::std::array<View, 2> v{all.first(64), all.subspan(32, 64)};
#endif
  relax<<<1, 64>>>(v);
  cudaDeviceSynchronize();
}
