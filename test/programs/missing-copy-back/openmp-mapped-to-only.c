#include <stdio.h>

int main(void) {
  float v[100] = {1};
#ifdef FIXED
#pragma omp target teams distribute parallel for map(tofrom : v)
#else
#pragma omp target teams distribute parallel for map(to : v) // kernel: not-analysed
#endif
  for (int i = 0; i < 100; ++i) v[i] += 1;
  printf("%f\n", v[7]); // expect: missing-copy-back // says: the host reads 'v', but what kernel 'main' wrote was not copied back to it
}
