int count(const int *values) {
  int odd = 0;
#pragma omp target teams distribute parallel for map(to : values[:512]) map(tofrom : odd)
  for (int i = 0; i < 512; ++i)
#pragma omp atomic //+
    odd += values[i] % 2;
  return odd;
}
