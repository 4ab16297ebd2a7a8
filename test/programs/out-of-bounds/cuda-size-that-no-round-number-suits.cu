// The asserts admit no round width. The padded width is meant to be the larger of the two.
#include <cassert>

__global__ void fill(float *out, size_t columns) {
  out[(blockIdx.y + 1) * columns + blockIdx.x * 64 + threadIdx.x + 1] = 1; // expect: out-of-bounds // possible: out-of-bounds
}

void clear(size_t rows, size_t columns, size_t padded) {
  assert(rows > 2 && columns > 2 && (columns - 2) % 64 == 0);
  float *out;
#ifdef FIXED
  cudaMalloc(&out, rows * padded * sizeof(float));
#else
  cudaMalloc(&out, (rows - 2) * columns * sizeof(float));
#endif
  fill<<<dim3((columns - 2) / 64, rows - 2), 64>>>(out, columns);
}
