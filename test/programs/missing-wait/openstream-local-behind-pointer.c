// A task returns its result through a pointer to its creator's variable.
#include <stdio.h>

static int triple(int value) {
  int result = 0, *slot = &result;
  int carried __attribute__((stream));
#pragma omp task output(carried)
  carried = value * 3;
#pragma omp task input(carried)
  *slot = carried;
#ifdef FIXED
#pragma omp taskwait
#endif
  return result; // expect: missing-wait
}

int main(void) { printf("%d\n", triple(5)); }
