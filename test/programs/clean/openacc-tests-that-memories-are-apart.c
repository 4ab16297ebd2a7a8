// Correct: tests of a compiler, which expect the host's copies to stay as they were.
#include <math.h>
#include <stdlib.h>

static int afterProbe(void) {
  int errors = 0, shared[1] = {0};
  double *values = malloc(100 * sizeof(double));
#pragma acc serial copyin(shared)
  shared[0] = 1;
  if (shared[0] == 0) { // possible: missing-copy-back
    for (int i = 0; i < 100; ++i) values[i] = 1;
#pragma acc parallel loop copyin(values[0:100])
    for (int i = 0; i < 100; ++i) values[i] += i;
    for (int i = 0; i < 100; ++i) errors += values[i] > 1.5; // possible: missing-copy-back
  }
  free(values);
  return errors;
}

static int withTolerance(void) {
  double scale[1] = {1.5};
#pragma acc serial copyin(scale)
  scale[0] = 2.5;
  return fabs(scale[0] - 1.5) > 1e-9; // possible: missing-copy-back
}

static int withUpdateSwitchedOff(void) {
  int errors = 0, counts[100] = {0};
#pragma acc data create(counts)
  {
#pragma acc parallel loop
    for (int i = 0; i < 100; ++i) counts[i] = i;
#pragma acc update self(counts) if (0)
  }
  for (int i = 0; i < 100; ++i) errors += counts[i] > 0; // possible: missing-copy-back
  return errors;
}

int main(void) { return afterProbe() + withTolerance() + withUpdateSwitchedOff(); }
