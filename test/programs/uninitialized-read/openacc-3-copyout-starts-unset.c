// `copyout` sends nothing to the device.
#include <stdio.h>

#ifdef FIXED
#define RESULT copyout(zero : sums)
#else
#define RESULT copyout(sums)
#endif

int main(void) {
  static double sums[100];
#pragma acc parallel loop RESULT
  for (int i = 0; i < 100; ++i) sums[i] += i; // expect: uninitialized-read
  printf("%f\n", sums[4]);
}
