// One count covers two tensor copies, and no tile follows the second to show where it ends.
#include "../mbarrier.h"
#include <cuda.h>
__device__ void fetch(void *to, const CUtensorMap &map, uint64_t *barrier) {
  asm volatile("cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2}], [%3];" // expect: read-write-race
               ::"r"(sharedAddress(to)), "l"(&map), "r"(0), "r"(sharedAddress(barrier)) : "memory");
}
__global__ void load(const __grid_constant__ CUtensorMap a, const __grid_constant__ CUtensorMap b, float *out) { // provedIf: the tensor copy at line 15 moves 128 bytes; the tensor copy at line 16 moves 256 bytes
  __shared__ alignas(128) float tiles[160];
  __shared__ uint64_t landed;
  if (threadIdx.x == 0) init(&landed, 1);
  __syncthreads();
  if (threadIdx.x == 0) {
    arriveExpecting(&landed, 384);
    fetch(tiles, a, &landed);
    fetch(tiles + 32, b, &landed);
  }
  tiles[96 + threadIdx.x] = 1;
#ifdef FIXED
  wait(&landed, 0);
#endif
  out[threadIdx.x] = tiles[32 + threadIdx.x] + tiles[96 + threadIdx.x];
}
void run(CUtensorMap a, CUtensorMap b, float *out) { load<<<1, 64>>>(a, b, out); }
