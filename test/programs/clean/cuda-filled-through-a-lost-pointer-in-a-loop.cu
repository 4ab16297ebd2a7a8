// Each round reads what the one before stored, through a pointer that is not followed.
#include <cstdio>
#include <cstdlib>
#include <cuda.h>

void addVectors(CUfunction add, int n) {
  float *sums = (float *)malloc(n * sizeof(float));
  CUdeviceptr out;
  cuMemAlloc(&out, n * sizeof(float));
  void *arguments[] = {&out, &n};
  cuLaunchKernel(add, (n + 63) / 64, 1, 1, 64, 1, 1, 0, 0, arguments, 0);
  float *slots[1024];
  for (int i = 0; i < n; ++i) slots[i] = sums + i;
  for (int i = 0; i < n; ++i) {
    if (i > 0) printf("%f\n", sums[i - 1]);
    *slots[i] = 1;
  }
}
