// taskwait does not wait for the target task that a child task made.
// Repaired: the taskgroup waits for its descendants too.
#include <cstdio>

static void start(int *p) {
#pragma omp task firstprivate(p)
  {
#pragma omp target teams distribute parallel for map(from : p [0:64]) nowait
    for (int i = 0; i < 64; ++i) p[i] = i;
  }
}

int main() {
  static int a[64];
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#ifdef FIXED
#pragma omp taskgroup
    { start(a); }
#else
    start(a);
#pragma omp taskwait
#endif
    printf("%d\n", a[7]); // expect: missing-wait
  }
}
