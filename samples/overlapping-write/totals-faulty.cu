// Adds up an array, each thread adding one element to the total.
#include <cuda_runtime.h>

__global__ void add_up(const int *values, int count, int *total) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) *total += values[i];
}

int main() {
  const int count = 1000;
  int *values, *total;
  cudaMallocManaged(&values, count * sizeof(int));
  cudaMallocManaged(&total, sizeof(int));
  for (int i = 0; i < count; ++i) values[i] = i;
  *total = 0;
  add_up<<<(count + 127) / 128, 128>>>(values, count, total);
  cudaDeviceSynchronize();
  return *total != 499500;
}
