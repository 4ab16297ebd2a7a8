// Zeros that are never uploaded are no input, so the counts are no scratch space.
#include <cstdio>
#include <cstdlib>

__global__ void step(float *values, int *counts) {
  values[threadIdx.x] = threadIdx.x;
  counts[threadIdx.x] += 1;
}

int main() {
  float *values, results[64];
  int *counts, *steps = (int *)calloc(64, sizeof(int));
  cudaMalloc(&values, sizeof results);
  cudaMalloc(&counts, 64 * sizeof(int));
  cudaMemset(counts, 0, 64 * sizeof(int));
  step<<<1, 64>>>(values, counts);
  cudaMemcpy(results, values, sizeof results, cudaMemcpyDeviceToHost);
#ifdef FIXED
  cudaMemcpy(steps, counts, 64 * sizeof(int), cudaMemcpyDeviceToHost);
#endif
  printf("%f after %d\n", results[3], steps[3]); // expect: missing-copy-back
}
