// Where the split lies is not known, but no element is on both sides of it.
#include <cuda_runtime.h>

int chooseSplit();

__global__ void below(float *values, int split) {
  if (const int i = threadIdx.x; i < split) values[i] = 1;
}

__global__ void above(float *values, int split) {
  if (const int i = threadIdx.x; i >= split) values[i] = 2; // possible: stream-race
}

int main() {
  const int split = chooseSplit();
  float *values;
  cudaStream_t first, second;
  cudaMalloc(&values, 256 * sizeof(float));
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  below<<<1, 256, 0, first>>>(values, split);
  above<<<1, 256, 0, second>>>(values, split);
  cudaDeviceSynchronize();
}
