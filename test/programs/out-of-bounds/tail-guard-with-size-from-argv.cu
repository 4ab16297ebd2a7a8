// The grid is rounded up, so the last block has threads past the end.
#include <cstdlib>

__global__ void negate(float *values, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
  if (i < count) values[i] = -1.0f;
#else
  values[i] = -1.0f; // expect: out-of-bounds // says: thread 64 of block 2 writes values[320], but values has 320 elements (1280 bytes)
#endif
}

int main(int argc, char **argv) {
  if (argc != 2) return 1;
  const int count = std::atoi(argv[1]);
  float *values;
  cudaMalloc(&values, count * sizeof(float));
  negate<<<(count + 127) / 128, 128>>>(values, count);
}
