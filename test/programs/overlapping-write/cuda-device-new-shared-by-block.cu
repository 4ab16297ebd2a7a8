// pairs of threads write one cell of the block's heap array.
// Repaired: the leader's heap array is shared with one cell per thread.
#include "../cuda_setup.h"
#include <set>
#include <string>

__global__ void reverse(int *out, int shift) {
  __shared__ int *tmp;
  int t = threadIdx.x;
  if (t == 0) tmp = new int[64];
  __syncthreads();
  if (!tmp) return;
  tmp[t >> shift] = t; // expect: overlapping-write // says: thread 0 and thread 1 both write tmp[0]
  __syncthreads();
  out[blockIdx.x * 64 + t] = tmp[(63 - t) >> shift];
  __syncthreads();
  if (t == 0) delete[] tmp;
}

int main() {
  std::set<std::string> flags{"half", "fast"};
#ifdef FIXED
  flags.erase("half");
#else
  flags.erase("fast");
#endif
  int *d = zeros(128);
  reverse<<<2, 64>>>(d, flags.count("half"));
  cudaDeviceSynchronize();
}
