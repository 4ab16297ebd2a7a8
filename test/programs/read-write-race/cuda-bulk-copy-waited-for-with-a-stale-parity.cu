// From the second round on, a wait for parity 0 is over before the copy is.
#include "../mbarrier.h"
#ifdef FIXED
#define PARITY (round % 2)
#else
#define PARITY 0
#endif
__global__ void scale(const float *in, float *out) {
  __shared__ alignas(16) float tile[64];
  __shared__ uint64_t landed;
  if (threadIdx.x == 0) init(&landed, 1);
  for (int round = 0; round < 2; ++round) {
    __syncthreads();
    if (threadIdx.x == 0) {
      arriveExpecting(&landed, sizeof tile);
      bulkLoad(tile, in + round * 64, sizeof tile, &landed);
    }
    wait(&landed, PARITY); // expect: read-write-race|divergent-barrier
    out[round * 64 + threadIdx.x] = 2 * tile[threadIdx.x]; // expect: read-write-race|divergent-barrier
  }
}
void run(const float *__restrict__ in, float *__restrict__ out) { scale<<<1, 64>>>(in, out); }
