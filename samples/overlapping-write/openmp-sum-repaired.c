// Each thread sums into a copy of its own, and the reduction combines them.
float sum_of(const float *values, int n) {
  float sum = 0;
#pragma omp target teams distribute parallel for map(to : values[0 : n]) reduction(+ : sum)
  for (int i = 0; i < n; ++i) sum += values[i];
  return sum;
}
