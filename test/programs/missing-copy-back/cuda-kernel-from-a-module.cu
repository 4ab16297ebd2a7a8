// The kernel has no source here, but the host's array was never written at all.
#include "../cuda_module.h"

void addVectors(CUfunction add, int n) {
  float *sums = (float *)malloc(n * sizeof(float));
  const CUdeviceptr out = launchOnNewArray(add, n);
#ifdef FIXED
  cuMemcpyDtoH(sums, out, n * sizeof(float));
#endif
  printf("%f\n", sums[0]); // expect: missing-copy-back // says: which nothing has written
}
