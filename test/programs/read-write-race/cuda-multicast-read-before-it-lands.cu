// The first block of a cluster fetches a tile for both, and the second does not wait for it.
#include "../mbarrier.h"
#include <cooperative_groups.h>
__global__ void __cluster_dims__(2) share(const float *in, float *out) {
  __shared__ alignas(16) float tile[32];
  __shared__ uint64_t landed;
  const auto cluster = cooperative_groups::this_cluster();
  if (threadIdx.x == 0) {
    init(&landed, 1);
    arriveExpecting(&landed, sizeof tile);
  }
  cluster.sync();
  if (threadIdx.x == 0 && cluster.block_rank() == 0)
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [%0], [%1], 128, [%2], %3;" // expect: read-write-race
                 ::"r"(sharedAddress(tile)), "l"(in), "r"(sharedAddress(&landed)), "h"(uint16_t(3)) : "memory");
#ifdef FIXED
  wait(&landed, 0);
#else
  if (cluster.block_rank() == 0) wait(&landed, 0);
#endif
  out[blockIdx.x * 32 + threadIdx.x] = tile[threadIdx.x];
  cluster.sync();
}
void run(const float *in, float *out) { share<<<2, 32>>>(in, out); }
