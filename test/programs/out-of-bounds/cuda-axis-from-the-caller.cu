// The caller chooses one of three components.
#include <cuda_runtime.h>

__global__ void push(float *xyz, int n, int axis) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float step[3] = {0, 0, 0};
  step[axis] = 1; // possible: out-of-bounds
#ifdef FIXED
  if (i < n) xyz[3 * i + axis] = step[0] + step[1] + step[2]; // possible: out-of-bounds
#else
  if (i <= n) xyz[3 * i + axis] = step[0] + step[1] + step[2]; // expect: out-of-bounds
#endif
}

float *pushed(int n, int axis) {
  float *xyz;
  cudaMalloc(&xyz, 3 * n * sizeof *xyz);
  push<<<(n + 127) / 128, 128>>>(xyz, n, axis);
  return xyz;
}
