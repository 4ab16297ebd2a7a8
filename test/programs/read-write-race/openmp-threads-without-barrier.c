#include <omp.h>

int main(void) {
  int out[64];
#pragma omp target map(from : out) // kernel: proved
  {
    int ring[64];
#pragma omp parallel num_threads(64)
    {
      const int me = omp_get_thread_num();
      ring[me] = me * me;
#ifdef FIXED
#pragma omp barrier
#endif
      out[me] = ring[(me + 1) % omp_get_num_threads()]; // expect: read-write-race
    }
  }
  return out[0];
}
