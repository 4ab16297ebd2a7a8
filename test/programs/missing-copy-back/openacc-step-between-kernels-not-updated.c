// A later region uses the sums too, but the host's array has only ever held zeros.
#include <stdio.h>

int main(void) {
  double sums[200], squares[200];
  for (int i = 0; i < 200; ++i) sums[i] = 0.0;
#pragma acc data copyin(sums) copyout(squares)
  {
#pragma acc parallel loop
    for (int i = 0; i < 200; ++i) sums[i] += i;
#pragma acc parallel loop
    for (int i = 0; i < 200; ++i) squares[i] = sums[i] * sums[i];
#ifdef FIXED
#pragma acc update self(sums)
#endif
  }
  for (int i = 0; i < 200; ++i) printf("%f %f\n", sums[i], squares[i]); // expect: missing-copy-back
  return 0;
}
