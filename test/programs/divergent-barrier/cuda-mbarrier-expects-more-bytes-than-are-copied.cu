// The phase ends when all the bytes that it expects have landed.
#include "../mbarrier.h"
#ifdef FIXED
#define COPIED sizeof tile
#else
#define COPIED 64
#endif
__global__ void fetch(const float *__restrict__ in, float *__restrict__ out) {
  __shared__ alignas(16) float tile[64];
  __shared__ uint64_t landed;
  if (threadIdx.x == 0) init(&landed, 1);
  __syncthreads();
  if (threadIdx.x == 0) {
    arriveExpecting(&landed, sizeof tile);
    bulkLoad(tile, in, COPIED, &landed);
  }
  wait(&landed, 0); // expect: divergent-barrier
  out[threadIdx.x] = tile[threadIdx.x % 16];
}
void run(const float *in, float *out) { fetch<<<1, 64>>>(in, out); }
