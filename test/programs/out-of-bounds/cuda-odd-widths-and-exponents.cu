// A centred filter has an odd width, and an exponent is small.
#include <stdlib.h>

__global__ void sumTaps(const float *taps, float *sums, int width) {
  float sum = 0;
#ifdef FIXED
  for (int k = -(width / 2); k <= width / 2; ++k) sum += taps[k + width / 2]; // possible: out-of-bounds
#else
  for (int k = 0; k <= width; ++k) sum += taps[k]; // expect: out-of-bounds
#endif
  sums[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

int main(int, char **argv) {
  const int width = atoi(argv[1]);
  const size_t count = (size_t)1 << atoi(argv[2]);
  float *taps, *sums;
  cudaMalloc(&taps, width * sizeof(float));
  cudaMalloc(&sums, count * sizeof(float));
  cudaMemset(taps, 0, width * sizeof(float));
  sumTaps<<<(count + 255) / 256, 256>>>(taps, sums, width);
}
