void square(int *values, int count) {
  int own = 0;
#ifdef FIXED
#pragma omp target teams distribute parallel for default(firstprivate) map(values[:count])
#else
#pragma omp target teams distribute parallel for default(shared) map(values[:count]) // kernel: not-analysed
#endif
  for (int i = 0; i < count; ++i) {
    own = values[i] + i;   // expect: overlapping-write|read-write-race
    values[i] = own * own; // expect: overlapping-write|read-write-race
  }
}
