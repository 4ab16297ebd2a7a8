// OpenMP 5.2 says `enter` where earlier versions say `to`, and lets `enter data` leave it out.
#include <stdio.h>

static int twice(int value) { return 2 * value; }
#pragma omp declare target enter(twice)

int main(void) {
  int values[64] = {1};
#pragma omp target enter data map(values)
#pragma omp target teams distribute parallel for // kernel: proved
  for (int i = 0; i < 64; ++i) values[i] = twice(values[i]);
#ifdef FIXED
#pragma omp target exit data map(values)
#else
#pragma omp target exit data map(release : values)
#endif
  printf("%d\n", values[0]); // expect: missing-copy-back
}
