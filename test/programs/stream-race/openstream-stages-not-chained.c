// Two consumers of one stream are not ordered by it.
#include <stdio.h>

static long total;

int main(void) {
  long parts __attribute__((stream));
  char turn __attribute__((stream));
  char mine, next;
#ifdef FIXED
#pragma omp task output(turn << next)
  next = 0;
#endif
  for (int i = 0; i < 3; i++) {
#pragma omp task output(parts)
    parts = i;
#ifdef FIXED
#pragma omp task input(parts, turn >> mine) output(turn << next)
#else
#pragma omp task input(parts) // expect: stream-race // says: the task writes 'total' while an earlier one may still be reading it
#endif
    total += parts; // expect: stream-race
  }
#ifdef FIXED
#pragma omp tick(turn)
#endif
#pragma omp taskwait
  printf("%ld\n", total);
}
