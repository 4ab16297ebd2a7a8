// A tile's barrier needs the whole tile, not the whole block.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void teams() {
  const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
#ifdef FIXED
  if (threadIdx.x < 48) tile.sync();
#else
  if (threadIdx.x < 40) tile.sync(); // expect: divergent-barrier // says: thread 32 reaches sync(), but thread 40 does not
#endif
}
void run() { teams<<<1, 64>>>(); }
