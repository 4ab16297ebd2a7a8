// Each half of one array is a result of its own.
#include <stdio.h>

int main(void) {
  float halves[200];
  for (int i = 0; i < 200; ++i) halves[i] = i;
#pragma acc data copyin(halves)
  {
#pragma acc parallel loop
    for (int i = 0; i < 100; ++i) halves[i] *= 2;
#pragma acc parallel loop
    for (int i = 100; i < 200; ++i) halves[i] *= 3;
#ifdef FIXED
#pragma acc update self(halves[0:100])
#endif
#pragma acc update self(halves[100:100])
  }
  printf("%f\n", halves[99]); // expect: missing-copy-back
  printf("%f\n", halves[199]);
  return 0;
}
