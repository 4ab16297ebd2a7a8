// Only the counter of the parallel loop is private by itself.
void multiply(const int *m, const int *v, int *out, int n) {
  int i, j;
#pragma omp target map(to : m[ : n * n], v[ : n]) map(tofrom : out[ : n]) // kernel: proved
#ifdef FIXED
#pragma omp teams distribute parallel for private(j)
#else
#pragma omp teams distribute parallel for
#endif
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++) // expect: overlapping-write
      out[i] += m[i * n + j] * v[j];
}
