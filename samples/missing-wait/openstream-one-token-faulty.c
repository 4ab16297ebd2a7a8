// Only the last part signals, and taskwait does not join the tasks that another task creates.
#include <stdio.h>

enum { PARTS = 4 };
static int totals[PARTS];

static void add_up(int part, int stored __attribute__((stream))) {
  if (part == PARTS - 1) {
#pragma omp task output(stored)
    totals[part] = part * 100;
  } else {
#pragma omp task
    totals[part] = part * 100;
  }
}

int main(void) {
  int stored __attribute__((stream));
#pragma omp task
  for (int part = 0; part < PARTS; part++) add_up(part, stored);

  int tokens[1];
#pragma omp task input(stored >> tokens[1])
  puts("done");
#pragma omp taskwait
  for (int part = 0; part < PARTS; part++) printf("%d\n", totals[part]);
}
