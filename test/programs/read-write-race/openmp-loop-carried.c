void shift(float *v, const float *old, int n) {
#pragma omp target teams distribute parallel for map(tofrom : v[0 : n]) map(to : old[0 : n]) // kernel: proved
  for (int i = n - 1; i >= 1; --i)
#ifdef FIXED
    v[i] += old[i - 1];
#else
    v[i] += v[i - 1]; // expect: read-write-race
#endif
}
