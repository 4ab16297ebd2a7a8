// Reverses each block's part of an array through shared memory.
#include <cuda_runtime.h>

__global__ void reverse(float *data) {
  __shared__ float tile[256];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = data[i];
  data[i] = tile[blockDim.x - 1 - threadIdx.x];
}

int main() {
  float *data;
  cudaMalloc(&data, 1024 * sizeof(float));
  cudaMemset(data, 0, 1024 * sizeof(float));
  reverse<<<4, 256>>>(data);
  return cudaFree(data);
}
