// The all-gather is given the total count, not the count per rank.
// Repaired: each rank gathers in place from its own slice.
#include "../cuda_setup.h"
#include <cstdio>
#include <nccl.h>

__global__ void fill(int *p, int n, int v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = v;
}

int main() {
  int n = 0;
  cudaGetDeviceCount(&n);
  if (n < 2) return 0;
  int ids[2] = {0, 1}, *d[2];
  ncclComm_t comm[2];
  cudaStream_t s[2];
  ncclCommInitAll(comm, 2, ids);
  for (int g = 0; g < 2; ++g) {
    cudaSetDevice(g);
    s[g] = newStream();
    cudaMalloc(&d[g], 128 * sizeof(int));
    fill<<<1, 64, 0, s[g]>>>(d[g] + 64 * g, 64, g);
  }
  ncclGroupStart();
  for (int g = 0; g < 2; ++g) {
#ifdef FIXED
    ncclAllGather(d[g] + 64 * g, d[g], 64, ncclInt, comm[g], s[g]);
#else
    ncclAllGather(d[g] + 64 * g, d[g], 128, ncclInt, comm[g], s[g]); // expect: out-of-bounds
#endif
  }
  ncclGroupEnd();
  for (int g = 0; g < 2; ++g) {
    cudaSetDevice(g);
    cudaStreamSynchronize(s[g]);
  }
  int h[128];
  cudaMemcpy(h, d[1], sizeof h, cudaMemcpyDeviceToHost);
  printf("%d\n", h[0]);
}
