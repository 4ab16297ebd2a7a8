// Data that was entered twice comes back only when the last reference goes.
#include <openacc.h>
#include <stdio.h>

int main(void) {
  static int values[256];
  acc_copyin(values, sizeof values);
#pragma acc enter data copyin(values)
#pragma acc parallel loop present(values)
  for (int i = 0; i < 256; ++i) values[i] = i;
#ifdef FIXED
#pragma acc exit data copyout(values) finalize
#else
#pragma acc exit data copyout(values)
#endif
  printf("%d\n", values[9]); // expect: missing-copy-back
}
