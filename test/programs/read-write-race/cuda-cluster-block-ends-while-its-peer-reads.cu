// A block's shared memory ends with the block.
#include <cooperative_groups.h>
__global__ void __cluster_dims__(2) swap(int *out) { // expect: read-write-race
  __shared__ int box[32];
  auto cluster = cooperative_groups::this_cluster();
  box[threadIdx.x] = blockIdx.x;
  cluster.sync();
  const int *peer = cluster.map_shared_rank(box, cluster.block_rank() ^ 1);
  out[blockIdx.x * 32 + threadIdx.x] = peer[threadIdx.x]; // expect: read-write-race
#ifdef FIXED
  cluster.sync();
#endif
}
void run(int *out) { swap<<<4, 32>>>(out); }
