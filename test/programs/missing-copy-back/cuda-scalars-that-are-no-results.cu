// The host goes on using a size that seeded a counter, a constant that cleared a flag, and a flag
// that is fetched only on request.
#include <stdio.h>

__global__ void halve(float *values, int *remaining, int *isLarge, int *isNegative) { // provedIf: stores of one value do not race
  const float value = values[threadIdx.x] /= 2;
  if (threadIdx.x == 0) *remaining = 0;
  if (value > 100) *isLarge = 1; // possible: overlapping-write // says: if storing the same value is taken for a race
  if (value < 0) *isNegative = 1; // possible: overlapping-write // says: if storing the same value is taken for a race
}

int main(int argc, char **) {
  float host[64] = {1}, *values;
  const int zero = 0;
  int count = 64, hasFailed = 0, *scalars[3];
  cudaMalloc(&values, sizeof host);
  for (int i = 0; i < 3; ++i) cudaMalloc(&scalars[i], sizeof(int));
  cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemcpy(scalars[0], &count, sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(scalars[1], &zero, sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(scalars[2], &hasFailed, sizeof(int), cudaMemcpyHostToDevice);
  halve<<<1, 64>>>(values, scalars[0], scalars[1], scalars[2]);
  if (argc > 1) cudaMemcpy(&hasFailed, scalars[2], sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = zero; i < count; ++i) printf("%f\n", host[i]);
  return hasFailed;
}
