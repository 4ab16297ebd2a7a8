// Two shared buffers trade places, with no barrier between the steps.
#include <cuda_runtime.h>
__global__ void pp(int *d, int steps) {
  __shared__ int a[128], b[128];
  int *src = a, *dst = b;
  src[threadIdx.x] = d[threadIdx.x];
  __syncthreads();
  for (int s = 0; s < steps; ++s) {
    dst[threadIdx.x] = src[threadIdx.x] + src[(threadIdx.x + 127) % 128]; // expect: read-write-race
#ifdef FIXED
    __syncthreads();
#endif
    int *t = src;
    src = dst;
    dst = t;
  }
  d[threadIdx.x] = src[threadIdx.x];
}
void go(int *a, int n) { pp<<<1, 128>>>(a, n); }
