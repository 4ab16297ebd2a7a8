// Two `in` dependences order nothing.
int main(void) {
  static float a[64], b[64];
#pragma omp target enter data map(alloc : a, b)
#ifdef FIXED
#pragma omp target teams distribute parallel for nowait depend(out : a)
#else
#pragma omp target teams distribute parallel for nowait depend(in : a) // kernel: not-analysed
#endif
  for (int i = 0; i < 64; ++i) a[i] = i;
#pragma omp target teams distribute parallel for nowait depend(in : a) depend(out : b)
  for (int i = 0; i < 64; ++i) b[i] = a[i]; // expect: stream-race
#pragma omp target exit data map(from : b) map(delete : a) depend(inout : a, b)
  return b[0] != 0;
}
