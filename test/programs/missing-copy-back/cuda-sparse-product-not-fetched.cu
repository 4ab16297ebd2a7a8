// The product is written through a descriptor, and only the first of two is fetched.
#include <cusparse.h>

#include <cstdio>
#include <cstdlib>

int readMatrix(int **offsets, int **columns, float **values, int *entries);

int main() {
  int *offsets, *columns, entries;
  float *values, *x, *y;
  const int rows = readMatrix(&offsets, &columns, &values, &entries);
  float *host = (float *)malloc(rows * sizeof(float));
  cudaMalloc(&x, rows * sizeof(float));
  cudaMalloc(&y, rows * sizeof(float));
  cusparseHandle_t handle;
  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t operand, result;
  cusparseCreate(&handle);
  cusparseCreateCsr(&matrix, rows, rows, entries, offsets, columns, values, CUSPARSE_INDEX_32I,
                    CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateDnVec(&operand, rows, x, CUDA_R_32F);
  cusparseCreateDnVec(&result, rows, y, CUDA_R_32F);
  const float one = 1, zero = 0;
  const auto multiply = [&](int byte) {
    cudaMemset(x, byte, rows * sizeof(float));
    cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, operand, &zero, result,
                 CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, nullptr);
  };
  multiply(1);
  cudaMemcpy(host, y, rows * sizeof(float), cudaMemcpyDeviceToHost);
  std::printf("%f\n", host[0]);
  multiply(2);
#ifdef FIXED
  cudaMemcpy(host, y, rows * sizeof(float), cudaMemcpyDeviceToHost);
#endif
  std::printf("%f\n", host[0]); // expect: missing-copy-back // says: cusparseSpMV
  cudaFree(y);
}
