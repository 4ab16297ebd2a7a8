// Correct: the slot that is being filled is one ahead of the one in use, in a ring of four.
#include <cstdlib>

__global__ void stream(const float *in, float *out, int tiles) {
  __shared__ float ring[4][64];
  const int begin = blockIdx.x * tiles * 64, end = begin + tiles * 64;
  float sum = 0;
  for (int at = begin, tile = 0, next = begin, slot = 0; at < end; at += 64, ++tile) {
    for (; next <= at + 64; next += 64, ++slot)
      if (next < end) ring[slot % 4][threadIdx.x] = in[next + threadIdx.x];
    __syncthreads();
    sum += ring[tile % 4][63 - threadIdx.x];
  }
  out[blockIdx.x * 64 + threadIdx.x] = sum;
}

int main(int argc, char **argv) {
  const int tiles = argc > 1 ? atoi(argv[1]) : 100;
  float *in, *out;
  cudaMalloc(&in, 8 * tiles * 64 * sizeof(float));
  cudaMalloc(&out, 8 * 64 * sizeof(float));
  cudaMemset(in, 0, 8 * tiles * 64 * sizeof(float));
  stream<<<8, 64>>>(in, out, tiles);
}
