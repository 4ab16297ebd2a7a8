// A file gives the number of rows. With none, the arena is empty and the matrices in it are null.
#include <cstdio>
#include <cublasLt.h>
#include <cuda_runtime.h>

static float *take(char *&next, size_t count) {
  if (count == 0) return nullptr;
  float *start = (float *)next;
  next += count * sizeof(float);
  return start;
}

int main() {
  const int side = 64;
  int header[1];
  FILE *file = fopen("shape.bin", "rb");
  fread(header, sizeof(int), 1, file);
  const size_t rows = header[0];
  float *weights;
  char *arena;
  cudaMalloc(&weights, side * side * sizeof(float));
  cudaMalloc(&arena, 2 * rows * side * sizeof(float));
  cudaMemset(weights, 0, side * side * sizeof(float));
  cudaMemset(arena, 0, 2 * rows * side * sizeof(float));
  float *in = take(arena, rows * side), *out = take(arena, rows * side);
#ifndef FIXED
  weights += side * side * sizeof(float);
#endif
  cublasLtHandle_t library;
  cublasLtCreate(&library);
  cublasLtMatmulDesc_t product;
  cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatrixLayout_t square, batch;
  cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, side, side, side);
  cublasLtMatrixLayoutCreate(&batch, CUDA_R_32F, side, rows, side);
  const float one = 1, zero = 0;
  cublasLtMatmul(library, product, &one, weights, square, in, batch, &zero, out, batch, out, batch, nullptr, nullptr, 0, 0); // expect: out-of-bounds
  cudaDeviceSynchronize();
}
