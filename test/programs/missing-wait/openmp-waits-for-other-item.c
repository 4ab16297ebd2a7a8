#pragma omp requires unified_shared_memory

int main(void) {
  static int a[64], b[64];
#pragma omp target teams distribute parallel for nowait depend(out : a)
  for (int i = 0; i < 64; ++i) a[i] = i;
#pragma omp target teams distribute parallel for nowait depend(out : b) map(to : b)
  for (int i = 0; i < 64; ++i) b[i] = i;
#ifdef FIXED
#pragma omp taskwait depend(in : b)
#else
#pragma omp taskwait depend(in : a)
#endif
  const int result = b[9]; // expect: missing-wait
#pragma omp taskwait
  return result;
}
