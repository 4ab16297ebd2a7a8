// The load is made by a conversion that the source does not spell.
#include <cuda_fp16.h>
__global__ void shift(half *data, float *out) {
  const float next = data[threadIdx.x + 1]; // expect: read-write-race
#ifdef FIXED
  __syncthreads();
#endif
  data[threadIdx.x] = __float2half(next); // expect: read-write-race // says: thread 1 overwrites data[1] while thread 0 may still be reading it
}
void run(half *data, float *out) { shift<<<1, 64>>>(data, out); }
