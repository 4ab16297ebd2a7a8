// While the first mapping lasts, `copyout` brings nothing back.
#include <stdlib.h>

int main(void) {
  const int n = 256;
  float *field = calloc(n, sizeof(float));
#pragma acc enter data create(field[0 : n])
#ifdef FIXED
#pragma acc exit data delete(field)
#endif
#pragma acc parallel loop copyout(field[0 : n])
  for (int i = 0; i < n; ++i) field[i] = i;
  return (int)field[7]; // expect: missing-copy-back
}
