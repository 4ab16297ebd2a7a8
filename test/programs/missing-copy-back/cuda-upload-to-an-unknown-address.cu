// An upload writes to none of the host's arrays, wherever it goes.
#include "../cuda_module.h"

void addVectors(CUmodule module, CUfunction add, const float *table, int n) {
  float *sums = (float *)malloc(n * sizeof(float));
  CUdeviceptr symbol;
  cuModuleGetGlobal(&symbol, nullptr, module, "table");
  cuMemcpyHtoD(symbol, table, 64);
  const CUdeviceptr out = launchOnNewArray(add, n);
#ifdef FIXED
  cuMemcpyDtoH(sums, out, n * sizeof(float));
#endif
  printf("%f\n", sums[0]); // expect: missing-copy-back // says: which nothing has written
}
