// A copy between two devices brings nothing to the host.
#include <openacc.h>
#include <stdio.h>

int main(void) {
  float first[100], second[100];
  for (int i = 0; i < 100; ++i) first[i] = second[i] = i;
  acc_set_device_num(0, acc_device_nvidia);
#pragma acc enter data copyin(first)
#pragma acc parallel loop present(first)
  for (int i = 0; i < 100; ++i) first[i] *= 2;
  acc_set_device_num(1, acc_device_nvidia);
#pragma acc enter data create(second)
  acc_memcpy_d2d(second, first, sizeof first, 1, 0);
#pragma acc parallel loop present(second)
  for (int i = 0; i < 100; ++i) second[i] += 1;
#ifdef FIXED
#pragma acc update self(second)
#endif
  printf("%f\n", second[99]); // expect: missing-copy-back
  return 0;
}
