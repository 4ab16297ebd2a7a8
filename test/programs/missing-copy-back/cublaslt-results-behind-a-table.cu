// A batch's results go where its table leads, and the table stays as it was uploaded.
#include <cstdio>
#include <cublasLt.h>

int main() {
  cublasLtHandle_t handle;
  cublasLtCreate(&handle);
  cublasLtMatmulDesc_t product;
  cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatrixLayout_t layout;
  cublasLtMatrixLayoutCreate(&layout, CUDA_R_32F, 8, 8, 8);
  const float one = 1, zero = 0;
  float *input, *matrices[8], **table, result[64];
  cudaMalloc(&input, sizeof result);
  cudaMemset(input, 0, sizeof result);
  for (float *&matrix : matrices) cudaMalloc(&matrix, sizeof result);
  cudaMalloc(&table, sizeof matrices);
  cudaMemcpy(table, matrices, sizeof matrices, cudaMemcpyHostToDevice);
  cublasLtMatmul(handle, product, &one, input, layout, input, layout, &zero, nullptr, layout,
                 (void *)table, layout, nullptr, nullptr, 0, 0);
#ifdef FIXED
  cudaMemcpy(result, matrices[0], sizeof result, cudaMemcpyDeviceToHost);
#endif
  printf("%f\n", result[0]); // expect: missing-copy-back
}
