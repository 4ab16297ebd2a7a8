// The commonly used part of cuBLAS. Calls keep their plain names: the SDK adds _v2 by macro.
#pragma once
#define CUBLAS_API_H_
#include "cuComplex.h"
#include "cuda_bf16.h"

typedef struct cublasContext *cublasHandle_t;
typedef enum {
  CUBLAS_STATUS_SUCCESS,
  CUBLAS_STATUS_NOT_INITIALIZED,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH
} cublasMath_t;
typedef enum { CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 } cublasGemmAlgo_t;
typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_32I = 72,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

#define __CUBLAS(name, ...) cublasStatus_t cublas##name(cublasHandle_t, __VA_ARGS__)
// An operand is a pointer and its stride or leading dimension.
#define __CUBLAS_IN(type) const type *, int
#define __CUBLAS_OUT(type) type *, int
#define __CUBLAS_PRODUCT(type) \
  cublasOperation_t, cublasOperation_t, int m, int n, int k, const type *alpha
#define __CUBLAS_GEMM(p, type) \
  __CUBLAS(p##gemm, __CUBLAS_PRODUCT(type), __CUBLAS_IN(type), __CUBLAS_IN(type), const type *, \
           __CUBLAS_OUT(type)); \
  __CUBLAS(p##gemmBatched, __CUBLAS_PRODUCT(type), const type *const *, int, const type *const *, \
           int, const type *, type *const *, int, int); \
  __CUBLAS(p##gemmStridedBatched, __CUBLAS_PRODUCT(type), __CUBLAS_IN(type), long long, \
           __CUBLAS_IN(type), long long, const type *, __CUBLAS_OUT(type), long long, int)
#define __CUBLAS_ROUTINES(p, type) \
  __CUBLAS_GEMM(p, type); \
  __CUBLAS(p##axpy, int n, const type *, __CUBLAS_IN(type), __CUBLAS_OUT(type)); \
  __CUBLAS(p##copy, int n, __CUBLAS_IN(type), __CUBLAS_OUT(type)); \
  __CUBLAS(p##swap, int n, __CUBLAS_OUT(type), __CUBLAS_OUT(type)); \
  __CUBLAS(p##scal, int n, const type *, __CUBLAS_OUT(type)); \
  __CUBLAS(p##gemv, cublasOperation_t, int m, int n, const type *, __CUBLAS_IN(type), \
           __CUBLAS_IN(type), const type *, __CUBLAS_OUT(type)); \
  __CUBLAS(p##geam, cublasOperation_t, cublasOperation_t, int m, int n, const type *, \
           __CUBLAS_IN(type), const type *, __CUBLAS_IN(type), __CUBLAS_OUT(type)); \
  __CUBLAS(p##syrk, cublasFillMode_t, cublasOperation_t, int n, int k, const type *, \
           __CUBLAS_IN(type), const type *, __CUBLAS_OUT(type)); \
  __CUBLAS(p##trsm, cublasSideMode_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t, \
           int m, int n, const type *, __CUBLAS_IN(type), __CUBLAS_OUT(type))
#define __CUBLAS_REAL(p, lower, type) \
  __CUBLAS_ROUTINES(p, type); \
  __CUBLAS(p##dot, int n, __CUBLAS_IN(type), __CUBLAS_IN(type), type *result); \
  __CUBLAS(p##nrm2, int n, __CUBLAS_IN(type), type *result); \
  __CUBLAS(p##asum, int n, __CUBLAS_IN(type), type *result); \
  __CUBLAS(I##lower##amax, int n, __CUBLAS_IN(type), int *result); \
  __CUBLAS(I##lower##amin, int n, __CUBLAS_IN(type), int *result); \
  __CUBLAS(p##ger, int m, int n, const type *, __CUBLAS_IN(type), __CUBLAS_IN(type), \
           __CUBLAS_OUT(type))
#define __CUBLAS_COPY(name, ...) \
  cublasStatus_t cublas##name(__VA_ARGS__, int elemSize, __CUBLAS_IN(void), __CUBLAS_OUT(void)), \
      cublas##name##Async(__VA_ARGS__, int elemSize, __CUBLAS_IN(void), __CUBLAS_OUT(void), \
                          cudaStream_t)

__GPU_BEGIN_C
cublasStatus_t cublasCreate(cublasHandle_t *), cublasDestroy(cublasHandle_t);
const char *cublasGetStatusString(cublasStatus_t), *cublasGetStatusName(cublasStatus_t);
__CUBLAS(SetStream, cudaStream_t);
__CUBLAS(GetStream, cudaStream_t *);
__CUBLAS(SetPointerMode, cublasPointerMode_t);
__CUBLAS(SetMathMode, cublasMath_t);
__CUBLAS_COPY(SetVector, int n);
__CUBLAS_COPY(GetVector, int n);
__CUBLAS_COPY(SetMatrix, int rows, int cols);
__CUBLAS_COPY(GetMatrix, int rows, int cols);
__CUBLAS_REAL(S, s, float);
__CUBLAS_REAL(D, d, double);
__CUBLAS_ROUTINES(C, cuComplex);
__CUBLAS_ROUTINES(Z, cuDoubleComplex);
// C++ callers may give a cudaDataType for the type of the computation.
__CUBLAS(GemmEx, __CUBLAS_PRODUCT(void), const void *, cudaDataType, int, const void *,
         cudaDataType, int, const void *, void *, cudaDataType, int, int computeType,
         cublasGemmAlgo_t);
#ifdef __cplusplus
__CUBLAS_GEMM(H, __half);
#endif
__GPU_END_C
