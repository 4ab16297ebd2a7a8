// The commonly used part of hipBLAS.
#pragma once
#include "../hip/hip_complex.h"
#include "../../common/gpu/blas.h"

typedef void *hipblasHandle_t;
typedef int64_t hipblasStride;
typedef hipComplex hipblasComplex;
typedef hipDoubleComplex hipblasDoubleComplex;
#if defined(HIPBLAS_USE_HIP_HALF) && defined(__cplusplus)
#include "../hip/hip_fp16.h"
typedef __half hipblasHalf;
#else
typedef uint16_t hipblasHalf;
#endif
typedef enum {
  HIPBLAS_STATUS_SUCCESS,
  HIPBLAS_STATUS_NOT_INITIALIZED,
  HIPBLAS_STATUS_ALLOC_FAILED,
  HIPBLAS_STATUS_INVALID_VALUE,
  HIPBLAS_STATUS_MAPPING_ERROR,
  HIPBLAS_STATUS_EXECUTION_FAILED,
  HIPBLAS_STATUS_INTERNAL_ERROR,
  HIPBLAS_STATUS_NOT_SUPPORTED,
  HIPBLAS_STATUS_ARCH_MISMATCH,
  HIPBLAS_STATUS_HANDLE_IS_NULLPTR,
  HIPBLAS_STATUS_INVALID_ENUM,
  HIPBLAS_STATUS_UNKNOWN
} hipblasStatus_t;
typedef enum { HIPBLAS_OP_N = 111, HIPBLAS_OP_T, HIPBLAS_OP_C } hipblasOperation_t;
typedef enum {
  HIPBLAS_FILL_MODE_UPPER = 121,
  HIPBLAS_FILL_MODE_LOWER,
  HIPBLAS_FILL_MODE_FULL
} hipblasFillMode_t;
typedef enum { HIPBLAS_DIAG_NON_UNIT = 131, HIPBLAS_DIAG_UNIT } hipblasDiagType_t;
typedef enum { HIPBLAS_SIDE_LEFT = 141, HIPBLAS_SIDE_RIGHT, HIPBLAS_SIDE_BOTH } hipblasSideMode_t;
typedef enum { HIPBLAS_POINTER_MODE_HOST, HIPBLAS_POINTER_MODE_DEVICE } hipblasPointerMode_t;
typedef enum {
  HIPBLAS_DEFAULT_MATH,
  HIPBLAS_XF32_XDL_MATH,
  HIPBLAS_PEDANTIC_MATH,
  HIPBLAS_TF32_TENSOR_OP_MATH,
  HIPBLAS_TENSOR_OP_MATH = 5
} hipblasMath_t;
typedef enum { HIPBLAS_GEMM_DEFAULT = 160 } hipblasGemmAlgo_t;
typedef enum {
  HIPBLAS_R_16F = 150,
  HIPBLAS_R_32F,
  HIPBLAS_R_64F,
  HIPBLAS_C_16F,
  HIPBLAS_C_32F,
  HIPBLAS_C_64F,
  HIPBLAS_R_8I = 160,
  HIPBLAS_R_8U,
  HIPBLAS_R_32I,
  HIPBLAS_R_16B = 168
} hipblasDatatype_t;
typedef enum {
  HIPBLAS_COMPUTE_16F,
  HIPBLAS_COMPUTE_32F = 2,
  HIPBLAS_COMPUTE_32F_FAST_16F = 4,
  HIPBLAS_COMPUTE_32F_FAST_16BF,
  HIPBLAS_COMPUTE_32F_FAST_TF32,
  HIPBLAS_COMPUTE_64F,
  HIPBLAS_COMPUTE_32I = 9
} hipblasComputeType_t;

__GPU_BEGIN_C
const char *hipblasStatusToString(hipblasStatus_t);
// Depending on the release, a matrix's type is a hipblasDatatype_t or a hipDataType.
__BLAS_LIBRARY(hipblas, int, hipComplex, hipDoubleComplex);
__BLAS_GEMM(hipblas, hipblasH, hipblasHalf, Batched, StridedBatched);
__GPU_END_C
