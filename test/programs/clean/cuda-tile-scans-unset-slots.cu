// A tile scans 32 slots of which three are set. A scan moves values upwards only.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void offsets(const int *in, int *out) { // kernel: proved
  __shared__ int sums[32];
  const auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  if (lane == 0) sums[warp] = in[warp];
  __syncthreads();
  if (warp == 0) {
    int sum = sums[lane];
    for (unsigned step = 1; step < 32; step *= 2) {
      const int below = tile.shfl_up(sum, step);
      if (lane >= step) sum += below;
    }
    sums[lane] = sum;
  }
  __syncthreads();
  out[threadIdx.x] = sums[warp];
}
void run(const int *in, int *out) { offsets<<<1, 96>>>(in, out); }
