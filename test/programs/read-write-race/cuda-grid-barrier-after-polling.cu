// The wait for the host lies before a barrier of the grid, so it orders nothing after that.
#include <cooperative_groups.h>

__global__ void total(volatile int *go, int *sum, int *out) {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  if (grid.thread_rank() == 0)
    while (*go == 0) {
    }
  grid.sync();
  if (threadIdx.x == 0) atomicAdd(sum, 1);
#ifdef FIXED
  grid.sync();
#endif
  if (grid.thread_rank() == 0) *out = *sum; // expect: read-write-race
}

void run(int *go, int *sum, int *out) {
  void *arguments[] = {&go, &sum, &out};
  cudaLaunchCooperativeKernel((void *)total, 4, 32, arguments);
}
