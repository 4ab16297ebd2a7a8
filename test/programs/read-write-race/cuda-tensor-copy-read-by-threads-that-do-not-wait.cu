// The size of the box is in the tensor map, so it is taken from the bytes that the barrier expects.
#include "../mbarrier.h"
#include <cuda.h>
__global__ void load(const __grid_constant__ CUtensorMap map, float *out) { // provedIf: the tensor copy at line 13 moves 256 bytes
  __shared__ alignas(128) float tile[64];
  __shared__ uint64_t landed;
  if (threadIdx.x == 0) init(&landed, 1);
  __syncthreads();
  unsigned isElected = 0;
  if (threadIdx.x < 32) asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.u32 %0, 1, 0, p; }" : "=r"(isElected));
  if (isElected) {
    arriveExpecting(&landed, sizeof tile);
    asm volatile("cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2}], [%3];" // expect: read-write-race
                 ::"r"(sharedAddress(tile)), "l"(&map), "r"(0), "r"(sharedAddress(&landed)) : "memory");
  }
#ifdef FIXED
  wait(&landed, 0);
#else
  if (threadIdx.x < 32) wait(&landed, 0);
#endif
  out[threadIdx.x] = tile[63 - threadIdx.x];
}
void run(CUtensorMap map, float *out) { load<<<1, 64>>>(map, out); }
