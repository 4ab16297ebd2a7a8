// The second matrix is taken from past the end of the weights. Where it should be, it is empty,
// which only its layout says.
#include <cublasLt.h>
#include <cuda_runtime.h>

int main() {
  const int side = 64, columns = 0;
  const size_t bytes = side * (side + columns) * sizeof(float);
  float *weights, *out;
  cudaMalloc(&weights, bytes);
  cudaMalloc(&out, bytes);
  cudaMemset(weights, 0, bytes);
  cudaMemset(out, 0, bytes);
  cublasLtHandle_t library;
  cublasLtCreate(&library);
  cublasLtMatmulDesc_t product;
  cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatrixLayout_t square, narrow;
  cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, side, side, side);
#ifdef FIXED
  cublasLtMatrixLayoutCreate(&narrow, CUDA_R_32F, side, columns, side);
  const float *second = weights + side * side;
#else
  cublasLtMatrixLayoutCreate(&narrow, CUDA_R_32F, side, 1, side);
  const float *second = weights + side * side * sizeof(float);
#endif
  const float one = 1, zero = 0;
  cublasLtMatmul(library, product, &one, weights, square, second, narrow, &zero, out, narrow, out, narrow, nullptr, nullptr, 0, 0); // expect: out-of-bounds
  cudaDeviceSynchronize();
}
