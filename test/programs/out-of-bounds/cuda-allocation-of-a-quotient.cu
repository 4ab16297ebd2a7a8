// One scale for every 128 values says that the count is a multiple of 128.
#include <stdlib.h>

__global__ void rescale(float *values, const float *scales, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
  if (i < count) values[i] *= scales[i / 128];
#else
  if (i < count) values[i] *= scales[i / 64]; // expect: out-of-bounds
#endif
}

int main(int, char **argv) {
  const int count = atoi(argv[1]);
  float *values, *scales;
  cudaMalloc(&values, count * sizeof(float));
  cudaMalloc(&scales, count / 128 * sizeof(float));
  cudaMemset(values, 0, count * sizeof(float));
  cudaMemset(scales, 0, count / 128 * sizeof(float));
  rescale<<<(count + 255) / 256, 256>>>(values, scales, count);
}
