// An upload writes to none of the host's arrays, wherever it goes.
#include <cstdio>
#include <cstdlib>
#include <cuda.h>

void addVectors(CUmodule module, CUfunction add, const float *table, int n) {
  float *sums = (float *)malloc(n * sizeof(float));
  CUdeviceptr symbol;
  cuModuleGetGlobal(&symbol, nullptr, module, "table");
  cuMemcpyHtoD(symbol, table, 64);
  CUdeviceptr out;
  cuMemAlloc(&out, n * sizeof(float));
  void *arguments[] = {&out, &n};
  cuLaunchKernel(add, (n + 63) / 64, 1, 1, 64, 1, 1, 0, 0, arguments, 0);
#ifdef FIXED
  cuMemcpyDtoH(sums, out, n * sizeof(float));
#endif
  printf("%f\n", sums[0]); // expect: missing-copy-back // says: which nothing has written
}
