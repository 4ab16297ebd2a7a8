// A scalar is firstprivate in a target region even where a data region has mapped it, so the copy
// that comes back is the old one. Repaired: the region maps it too.
#include <stdio.h>

#ifdef FIXED
#define SUM map(tofrom : sum)
#else
#define SUM
#endif

int main(void) {
  double values[256], sum = 0;
  for (int i = 0; i < 256; ++i) values[i] = i;
#pragma omp target data map(to : values) map(tofrom : sum)
  {
#pragma omp target SUM
#pragma omp teams distribute parallel for reduction(+ : sum)
    for (int i = 0; i < 256; ++i) sum += values[i];
  }
  printf("%f\n", sum); // expect: missing-copy-back
}
