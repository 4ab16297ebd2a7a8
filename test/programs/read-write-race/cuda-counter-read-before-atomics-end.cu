// The count is read while other threads still add to it.
#include <cuda_runtime.h>
__global__ void compact(const int *in, int *out, int *total, int n) { // kernel: inconclusive
  __shared__ int count, base;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x, slot = -1;
  if (i < n && in[i] % 2) slot = atomicAdd(&count, 1); // expect: read-write-race
#ifdef FIXED
  __syncthreads();
#endif
  if (threadIdx.x == 0) base = atomicAdd(total, count); // expect: read-write-race
  __syncthreads();
  if (slot >= 0) out[base + slot] = in[i]; // possible: overlapping-write // says: unless the indices in the data keep them apart
}
void go(const int *a, int *b, int *c, int n) { compact<<<(n + 127) / 128, 128>>>(a, b, c, n); }
