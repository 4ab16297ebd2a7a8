// Sorting unknown data must not exhaust the analysis, and printing a text reads it.
#include <stdio.h>
#include <stdlib.h>

enum { LEN = 24 };
static char label[32];

int main(void) {
  int sorted __attribute__((stream));
  int keys[LEN];
#pragma omp task output(sorted << keys[LEN])
  {
    for (int i = 0; i < LEN; i++) keys[i] = rand();
    for (int i = 0; i < LEN; i++)
      for (int j = i + 1; j < LEN; j++)
        if (keys[j] < keys[i]) {
          int smaller = keys[j];
          keys[j] = keys[i];
          keys[i] = smaller;
        }
  }
#pragma omp task input(sorted >> keys[LEN])
  snprintf(label, sizeof label, "median %d", keys[LEN / 2]);
#ifdef FIXED
#pragma omp taskwait
#endif
  puts(label); // expect: missing-wait
}
