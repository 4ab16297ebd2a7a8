void blur(float *a, float *b, int n) {
#pragma omp target parallel map(tofrom : a[ : n], b[ : n]) // kernel: proved
  {
#ifdef FIXED
#pragma omp for
#else
#pragma omp for nowait
#endif
    for (int i = 0; i < n; ++i) a[i] *= 2;
#pragma omp for
    for (int i = 0; i < n - 1; ++i) b[i] = a[i] + a[i + 1]; // expect: read-write-race
  }
}
