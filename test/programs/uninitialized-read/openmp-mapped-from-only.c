#include <stdlib.h>

int main(int argc, char **argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 200;
  float *x = calloc(n, sizeof *x), *y = calloc(n, sizeof *y);
#ifdef FIXED
#pragma omp target data map(to : x[0 : n]) map(tofrom : y[0 : n])
#else
#pragma omp target data map(to : x[0 : n]) map(from : y[0 : n])
#endif
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; ++i) y[i] += 2 * x[i]; // expect: uninitialized-read
  }
  return y[0] != 0;
}
