// A divide-and-conquer tree is joined only if every level waits for its children.
#include <stdio.h>
#include <stdlib.h>

static void halve(float *values, int count) {
  if (count <= 4) {
    for (int i = 0; i < count; i++) values[i] /= 2;
    return;
  }
#pragma omp task
  halve(values, count / 2);
#pragma omp task
  halve(values + count / 2, count - count / 2);
#ifdef FIXED
#pragma omp taskwait
#endif
}

int main(int argc, char **argv) {
  int count = argc > 1 ? atoi(argv[1]) : 32;
  float *values = calloc(count, sizeof *values);
  if (!values) return 1;
  int over __attribute__((stream));
#pragma omp task output(over)
  halve(values, count);
#pragma omp task input(over)
  puts("over");
#pragma omp taskwait
  free(values); // expect: missing-wait
  return 0;
}
