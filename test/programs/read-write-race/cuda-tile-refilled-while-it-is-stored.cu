// One invoked thread stores a tile in bulk, and fetches the next one into it.
#include <cooperative_groups.h>
#include <cuda/barrier>
namespace cg = cooperative_groups;
namespace bulk = cuda::device::experimental;
__global__ void twice(const float *in, float *out) {
  __shared__ alignas(16) float tile[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> landed;
  const cg::thread_block block = cg::this_thread_block();
  if (threadIdx.x == 0) init(&landed, 1);
  tile[threadIdx.x] = threadIdx.x;
  block.sync();
  cg::invoke_one(block, [&] {
    bulk::cp_async_bulk_shared_to_global(out, tile, sizeof tile);
    bulk::cp_async_bulk_commit_group();
#ifdef FIXED
    bulk::cp_async_bulk_wait_group_read<0>();
#endif
    bulk::cp_async_bulk_global_to_shared(tile, in, sizeof tile, landed); // expect: read-write-race
    (void)cuda::device::barrier_arrive_tx(landed, 1, sizeof tile);
  });
  landed.wait_parity(false);
  out[64 + threadIdx.x] = tile[63 - threadIdx.x];
}
void run(const float *in, float *out) { twice<<<1, 64>>>(in, out); }
