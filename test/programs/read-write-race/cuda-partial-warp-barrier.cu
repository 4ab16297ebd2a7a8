// A barrier of half a warp does not order the other half.
#include <cuda_runtime.h>
__global__ void hw(float *d) { // kernel: inconclusive
  __shared__ float s[64];
  const unsigned m = threadIdx.x % 32 < 16 ? 0xffffu : 0xffff0000u;
  s[threadIdx.x] = d[threadIdx.x]; // expect: read-write-race
  __syncwarp(m);
#ifdef FIXED
  d[threadIdx.x] = s[threadIdx.x ^ 8]; // possible: read-write-race // says: if the warp operations between them order no memory
#else
  d[threadIdx.x] = s[threadIdx.x ^ 16]; // expect: read-write-race // says: thread 0 reads s[16] while thread 16 may still be writing it
#endif
}
void go(float *b) { hw<<<1, 64>>>(b); }
