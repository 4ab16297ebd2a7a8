// No directive is written out.
#include <stdio.h>

#define PRAGMA(text) _Pragma(#text)

int main(void) {
  float field[64];
  for (int i = 0; i < 64; ++i) field[i] = i;
  PRAGMA(omp target enter data map(to : field))
  PRAGMA(omp target teams distribute parallel for)
  for (int i = 0; i < 64; ++i) field[i] *= 2;
#ifdef FIXED
  PRAGMA(omp target update from(field))
#endif
  printf("%f\n", field[7]); // expect: missing-copy-back
  return 0;
}
