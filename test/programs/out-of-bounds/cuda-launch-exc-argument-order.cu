// The argument array passes the stride as the row count and the reverse, so the guard admits 96
// rows, the last of which lie outside.
// Repaired: the argument array is in the kernel's order.
#include <cuda_runtime.h>
#include <string.h>
__global__ void mark_rows(int *m, int rows, int stride) {
  int r = threadIdx.x;
  if (r < rows) m[r * stride + 64] = r; // expect: out-of-bounds // says: thread 88 writes m[768], but m has 768 elements (3072 bytes)
}

int main(void) {
  int rows = 8, stride = 96, *m;
  cudaMalloc((void **)&m, rows * stride * sizeof(int));
  cudaLaunchConfig_t cfg;
  memset(&cfg, 0, sizeof cfg);
  cfg.gridDim.x = cfg.gridDim.y = cfg.gridDim.z = 1;
  cfg.blockDim = dim3(128, 1, 1);
#ifdef FIXED
  void *params[] = {&m, &rows, &stride};
#else
  void *params[] = {&m, &stride, &rows};
#endif
  cudaLaunchKernelExC(&cfg, (const void *)mark_rows, params);
  cudaDeviceSynchronize();
  cudaFree(m);
  return 0;
}
