// target update names the pointer with no section, so the array itself is not brought back.
// Repaired: target update names the array section.
#include <stdio.h>
#include <stdlib.h>

static void cool(float *t, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) t[i] *= 0.9f;
}

int main(void) {
  const int n = 150;
  float *t = malloc(n * sizeof *t);
  for (int i = 0; i < n; i++) t[i] = 300.0f;
#pragma omp target enter data map(to : t[:n])
  cool(t, n);
#ifdef FIXED
#pragma omp target update from(t[:n])
#else
#pragma omp target update from(t)
#endif
  printf("%.1f\n", t[75]); // expect: missing-copy-back // says: the host reads 't', but what kernel 'cool' wrote was not copied back to it
#pragma omp target exit data map(delete : t[:n])
  free(t);
  return 0;
}
