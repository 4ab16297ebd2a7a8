// The loop goes on while a sum of reals, made with atomics, is large.
#include <cooperative_groups.h>

__global__ void relax(float *x, float *residuals) {
  const auto grid = cooperative_groups::this_grid();
  float &own = x[grid.thread_rank()];
  atomicAdd(&residuals[0], own);
  grid.sync();
  for (int step = 1; step < 100 && residuals[0] > 1e-3f; ++step) {
    atomicAdd(&residuals[step], own); // expect: read-write-race
#ifdef FIXED
    grid.sync();
#endif
    own /= residuals[step];
  }
}

void run(float *x, float *residuals) {
  void *arguments[] = {&x, &residuals};
  cudaLaunchCooperativeKernel((void *)relax, dim3(4), dim3(64), arguments);
}
