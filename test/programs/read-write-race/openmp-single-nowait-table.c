// nowait lets threads read the scale before single has set it.
// Repaired: the barrier at the end of single orders the scale.
#include <stdio.h>

int main(void) {
  int out[64];
  int scale = 0;
#pragma omp target parallel num_threads(8) map(from : out) map(to : scale)
  {
#ifdef FIXED
#pragma omp single
#else
#pragma omp single nowait
#endif
    scale = 3;
#pragma omp for schedule(dynamic, 4)
    for (int i = 0; i < 64; ++i) {
      out[i] = i * scale; // expect: read-write-race
    }
  }
  printf("%d\n", out[5]);
  return 0;
}
