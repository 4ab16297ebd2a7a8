// One clause maps all the rows behind a table of pointers.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  double **rows = malloc(4 * sizeof(double *));
  for (int r = 0; r < 4; ++r) rows[r] = calloc(100, sizeof(double));
#pragma acc enter data create(rows[0:4][0:100])
  for (int r = 1; r < 4; ++r) {
#pragma acc parallel loop present(rows[r:1][0:100])
    for (int i = 0; i < 100; ++i) rows[r][i] = r * i;
  }
#ifdef FIXED
#pragma acc update self(rows[0:4][0:100])
#endif
  printf("%f\n", rows[3][99]); // expect: missing-copy-back
#pragma acc exit data delete(rows[0:4][0:100])
  return 0;
}
