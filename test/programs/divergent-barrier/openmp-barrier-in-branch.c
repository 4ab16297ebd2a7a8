#include <omp.h>

void mark(int *v) {
#pragma omp target parallel num_threads(32) map(from : v[ : 32]) // kernel: proved
  {
    v[omp_get_thread_num()] = 1;
#ifndef FIXED
    if (omp_get_thread_num() % 2 == 0)
#endif
    {
#pragma omp barrier // expect: divergent-barrier // says: thread 0 reaches the barrier, but thread 1 does not
    }
  }
}
