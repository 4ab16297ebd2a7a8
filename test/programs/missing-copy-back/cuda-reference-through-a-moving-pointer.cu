// The loop's pointer moves, but stays in the reference.
#include "../cuda_module.h"

void addVectors(CUfunction add, int n) {
  float *sums = (float *)malloc(n * sizeof(float));
  float *reference = (float *)malloc(n * sizeof(float)), *next = reference;
  for (int i = 0; i < n; ++i, ++next) *next = i;
  const CUdeviceptr out = launchOnNewArray(add, n);
#ifdef FIXED
  cuMemcpyDtoH(sums, out, n * sizeof(float));
#endif
  printf("%f\n", sums[0]); // expect: missing-copy-back // says: which nothing has written
}
