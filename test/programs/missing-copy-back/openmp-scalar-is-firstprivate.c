int main(void) {
  int v[100] = {1}, sum = 0;
#ifdef FIXED
#pragma omp target map(tofrom : sum)
#else
#pragma omp target // kernel: not-analysed
#endif
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < 100; ++i) sum += v[i];
  return sum; // expect: missing-copy-back // says: the host reads 'sum', but what kernel 'main' wrote was not copied back to it
}
