// Only one arm of a free flag waits.
#include <stdio.h>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

float first(int n, bool profile) {
  float *managed;
  cudaMallocManaged(&managed, n * sizeof(float));
  fill<<<(n + 63) / 64, 64>>>(managed, n, 1);
#ifndef FIXED
  if (profile)
#endif
    cudaDeviceSynchronize();
  const float value = managed[0]; // expect: missing-wait
  cudaFree(managed);
  return value;
}
