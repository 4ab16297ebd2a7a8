// The loop's pointer moves, but stays in the reference.
#include <cstdio>
#include <cstdlib>
#include <cuda.h>

void addVectors(CUfunction add, int n) {
  float *sums = (float *)malloc(n * sizeof(float));
  float *reference = (float *)malloc(n * sizeof(float)), *next = reference;
  for (int i = 0; i < n; ++i, ++next) *next = i;
  CUdeviceptr out;
  cuMemAlloc(&out, n * sizeof(float));
  void *arguments[] = {&out, &n};
  cuLaunchKernel(add, (n + 63) / 64, 1, 1, 64, 1, 1, 0, 0, arguments, 0);
#ifdef FIXED
  cuMemcpyDtoH(sums, out, n * sizeof(float));
#endif
  printf("%f\n", sums[0]); // expect: missing-copy-back // says: which nothing has written
}
