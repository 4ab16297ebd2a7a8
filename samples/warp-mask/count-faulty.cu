// Counts the positive values in each run of 32.
#include <cuda_runtime.h>

__global__ void count_positive(const float *values, int count, int *runs) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) {
    const unsigned positive = __ballot_sync(0xffffffff, values[i] > 0);
    if (i % 32 == 0) runs[i / 32] = __popc(positive);
  }
}

int main() {
  const int count = 1000;
  float *values;
  int *runs;
  cudaMalloc(&values, count * sizeof(float));
  cudaMalloc(&runs, 32 * sizeof(int));
  cudaMemset(values, 0, count * sizeof(float));
  count_positive<<<8, 128>>>(values, count, runs);
  return cudaDeviceSynchronize();
}
