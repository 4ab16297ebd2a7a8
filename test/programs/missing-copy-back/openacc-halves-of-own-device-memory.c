// Two arrays are mapped to the halves of one allocation, and only the first is updated.
#include <openacc.h>
#include <stdio.h>

int main(void) {
  static int evens[100], odds[100];
  int *pool = acc_malloc(200 * sizeof(int));
  acc_map_data(evens, pool, sizeof evens);
  acc_map_data(odds, pool + 100, sizeof odds);
#pragma acc parallel loop present(evens, odds)
  for (int i = 0; i < 100; ++i) evens[i] = 2 * i, odds[i] = 2 * i + 1;
#pragma acc update self(evens)
#ifdef FIXED
#pragma acc update self(odds)
#endif
  printf("%d\n", evens[3]);
  printf("%d\n", odds[3]); // expect: missing-copy-back
  acc_unmap_data(evens);
  acc_unmap_data(odds);
  acc_free(pool);
  return 0;
}
