int main(void) {
  static int v[64];
#ifdef FIXED
#pragma omp taskgroup
#endif
  {
#pragma omp task
    {
#pragma omp target teams distribute parallel for map(from : v) nowait
      for (int i = 0; i < 64; ++i) v[i] = i;
    }
#pragma omp taskwait
  }
  return v[9]; // expect: missing-wait
}
