// Each round refills the buffer that the tasks of the round before are still loading.
#include <stdio.h>
#include <string.h>

#define LANES 2
#define WIDTH 32
#define TASK(clauses) _Pragma(#clauses)
static short staging[LANES][WIDTH];

int main(void) {
  short lanes[LANES] __attribute__((stream));
  for (int round = 0; round < 3; round++) {
    memset(staging, round, sizeof staging); // expect: missing-wait
    short rows[LANES][WIDTH];
    TASK(omp task output(lanes << rows[LANES][WIDTH]))
    memcpy(rows, staging, sizeof staging);
    TASK(omp task input(lanes >> rows[LANES][WIDTH]))
    printf("%d\n", rows[0][0] + rows[1][0]);
#ifdef FIXED
#pragma omp taskwait
#endif
  }
}
