// Every thread of a block stores the block's result.
#include <hip/hip_runtime.h>
__global__ void first_of_row(const float *rows, float *out) {
  const float mine = rows[hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x];
#ifdef FIXED
  if (hipThreadIdx_x == 0)
#endif
    out[hipBlockIdx_x] = mine; // expect: overlapping-write
}
void run(const float *rows, float *out) { hipLaunchKernelGGL(first_of_row, dim3(4), dim3(64), 0, 0, rows, out); }
