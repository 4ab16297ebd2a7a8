// Blocks exchange data, so only the grid's barrier will do.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void mirror(const float *in, float *staged, float *out) {
  const cg::grid_group grid = cg::this_grid();
  const unsigned me = grid.thread_rank();
  staged[me] = in[me]; // expect: read-write-race
#ifdef FIXED
  grid.sync();
#else
  cg::this_thread_block().sync();
#endif
  out[me] = staged[grid.size() - 1 - me]; // expect: read-write-race
}
void run(float *in, float *staged, float *out) {
  void *arguments[] = {&in, &staged, &out};
  cudaLaunchCooperativeKernel((void *)mirror, 4, 64, arguments);
}
