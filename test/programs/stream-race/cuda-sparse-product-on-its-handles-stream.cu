// The handle has a stream of its own, and the operand is filled on another.
#include <cusparse.h>

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

void multiply(cusparseSpMatDescr_t matrix, void *space) {
  float *x, *y;
  cudaMalloc(&x, 256 * sizeof(float));
  cudaMalloc(&y, 256 * sizeof(float));
  cudaStream_t own, other;
  cudaStreamCreate(&own);
  cudaStreamCreate(&other);
  cusparseHandle_t handle;
  cusparseCreate(&handle);
  cusparseSetStream(handle, own);
  cusparseDnVecDescr_t operand, result;
  cusparseCreateDnVec(&operand, 256, x, CUDA_R_32F);
  cusparseCreateDnVec(&result, 256, y, CUDA_R_32F);
#ifdef FIXED
  fill<<<1, 256, 0, own>>>(x);
#else
  fill<<<1, 256, 0, other>>>(x);
#endif
  const float one = 1, zero = 0;
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, operand, &zero, result, // expect: stream-race
               CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, space);
}
