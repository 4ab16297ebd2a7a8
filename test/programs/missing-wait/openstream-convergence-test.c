// The number of rounds depends on the data, and each round reads the residual too early.
#include <stdlib.h>

static double state[64], residual;

int main(void) {
  for (int i = 0; i < 64; i++) state[i] = rand();
  double norms __attribute__((stream));
  do {
#pragma omp task output(norms)
    {
      norms = 0;
      for (int i = 0; i < 64; i++) norms += state[i] /= 2;
    }
#pragma omp task input(norms)
    residual = norms;
#ifdef FIXED
#pragma omp taskwait
#endif
  } while (residual > 1e-3); // expect: missing-wait
}
