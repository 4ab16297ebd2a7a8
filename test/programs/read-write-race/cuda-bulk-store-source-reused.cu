// A bulk store reads its source until its group has been waited for.
#include "../mbarrier.h"
__global__ void emit(float *out) {
  __shared__ alignas(16) float tile[64];
  for (int round = 0; round < 3; ++round) {
    tile[threadIdx.x] = round; // expect: read-write-race
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncthreads();
    if (threadIdx.x == 0) {
      asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 256;" ::"l"(out + round * 64), "r"(sharedAddress(tile)) : "memory");
      asm volatile("cp.async.bulk.commit_group;");
#ifdef FIXED
      asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
#endif
    }
    __syncthreads();
  }
}
void run(float *out) { emit<<<1, 64>>>(out); }
