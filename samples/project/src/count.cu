#include "histogram.h"

__global__ void countBytes(unsigned *bins, const unsigned char *bytes, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) atomicAdd(&bins[bytes[i]], 1);
}

void Histogram::add(const unsigned char *bytes, int count) {
  unsigned char *copy;
  cudaMalloc(&copy, count);
  cudaMemcpy(copy, bytes, count, cudaMemcpyHostToDevice);
  countBytes<<<(count + 127) / 128, 128>>>(device_, copy, count);
  cudaFree(copy);
}
