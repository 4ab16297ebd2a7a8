// Each round reads what the one before stored, through a pointer that is not followed.
#include "../cuda_module.h"

void addVectors(CUfunction add, int n) {
  float *sums = (float *)malloc(n * sizeof(float));
  launchOnNewArray(add, n);
  float *slots[1024];
  for (int i = 0; i < n; ++i) slots[i] = sums + i;
  for (int i = 0; i < n; ++i) {
    if (i > 0) printf("%f\n", sums[i - 1]);
    *slots[i] = 1;
  }
}
