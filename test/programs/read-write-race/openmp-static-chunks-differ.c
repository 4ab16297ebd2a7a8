// The two static schedules have different chunks, so after nowait a thread reads what another is
// writing.
// Repaired: both loops have the same static schedule and length, so each thread reads only what it
// wrote.
#include <stdio.h>
#define N 960

int main(void) {
  float flux[N], next[N];
#pragma omp target map(alloc : flux) map(from : next)
#pragma omp parallel num_threads(8)
  {
#pragma omp for schedule(static, 16) nowait
    for (int i = 0; i < N; i++) flux[i] = 0.125f * i;
#ifdef FIXED
#pragma omp for schedule(static, 16)
#else
#pragma omp for schedule(static, 24)
#endif
    for (int i = 0; i < N; i++)
      next[i] = 1.0f - flux[i]; // expect: read-write-race
  }
  printf("%f\n", next[N - 1]);
  return 0;
}
