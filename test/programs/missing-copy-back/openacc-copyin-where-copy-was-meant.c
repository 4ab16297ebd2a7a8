// The array is changed on the device, and only ever sent there.
#include <stdio.h>

#ifdef FIXED
#define TRANSFER copy
#else
#define TRANSFER copyin
#endif

int main(void) {
  static double field[400];
  for (int i = 0; i < 400; ++i) field[i] = i;
#pragma acc kernels TRANSFER(field)
  for (int i = 1; i < 400; ++i) field[i] += field[i - 1];
  printf("%f\n", field[399]); // expect: missing-copy-back
}
