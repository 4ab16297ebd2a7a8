// Every iteration updates one variable.
float sum_of(const float *values, int n) {
  float sum = 0;
#pragma omp target teams distribute parallel for map(to : values[0 : n]) map(tofrom : sum)
  for (int i = 0; i < n; ++i) sum += values[i];
  return sum;
}
