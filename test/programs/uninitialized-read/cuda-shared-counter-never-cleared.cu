// An atomic addition is no first store.
#include <cuda_runtime.h>
__global__ void cnt(const int *in, int *out, int n) {
  __shared__ int count;
#ifdef FIXED
  if (threadIdx.x == 0) count = 0;
#endif
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && in[i] > 3) atomicAdd(&count, 1); // expect: uninitialized-read
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = count; // expect: uninitialized-read // says: thread 0 of block 0 reads count, which nothing has written
}
void go(const int *a, int *b) { cnt<<<8, 128>>>(a, b, 1000); }
