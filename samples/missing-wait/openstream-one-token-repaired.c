// Every part emits a token, and a child of main takes them all.
#include <stdio.h>

enum { PARTS = 4 };
static int totals[PARTS];

static void add_up(int part, int stored __attribute__((stream))) {
#pragma omp task output(stored)
  totals[part] = part * 100;
}

int main(void) {
  int stored __attribute__((stream));
#pragma omp task
  for (int part = 0; part < PARTS; part++) add_up(part, stored);

  int tokens[PARTS];
#pragma omp task input(stored >> tokens[PARTS])
  puts("done");
#pragma omp taskwait
  for (int part = 0; part < PARTS; part++) printf("%d\n", totals[part]);
}
