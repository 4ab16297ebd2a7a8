// A shuffle does not make an earlier store visible.
#include <cuda_runtime.h>
__global__ void sb(float *d) {
  __shared__ float s[32];
  float v = d[threadIdx.x];
  s[threadIdx.x] = v; // expect: read-write-race
  v += __shfl_xor_sync(~0u, v, 1);
#ifdef FIXED
  __syncwarp();
#endif
  d[threadIdx.x] = v + s[31 - threadIdx.x]; // expect: read-write-race
}
void go(float *b) { sb<<<1, 32>>>(b); }
