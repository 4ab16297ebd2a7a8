// The commonly used part of cuSPARSE's generic API.
#pragma once
#define CUSPARSE_H_
#include "cuComplex.h"
#include "cuda_runtime.h"
#include <stdint.h>

typedef struct cusparseContext *cusparseHandle_t;
typedef struct cusparseSpSVDescr *cusparseSpSVDescr_t;
typedef enum {
  CUSPARSE_STATUS_SUCCESS,
  CUSPARSE_STATUS_NOT_INITIALIZED,
  CUSPARSE_STATUS_ALLOC_FAILED,
  CUSPARSE_STATUS_INVALID_VALUE,
  CUSPARSE_STATUS_ARCH_MISMATCH,
  CUSPARSE_STATUS_MAPPING_ERROR,
  CUSPARSE_STATUS_EXECUTION_FAILED,
  CUSPARSE_STATUS_INTERNAL_ERROR,
  CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
  CUSPARSE_STATUS_ZERO_PIVOT,
  CUSPARSE_STATUS_NOT_SUPPORTED,
  CUSPARSE_STATUS_INSUFFICIENT_RESOURCES
} cusparseStatus_t;
typedef enum { CUSPARSE_POINTER_MODE_HOST, CUSPARSE_POINTER_MODE_DEVICE } cusparsePointerMode_t;
typedef enum {
  CUSPARSE_OPERATION_NON_TRANSPOSE,
  CUSPARSE_OPERATION_TRANSPOSE,
  CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
} cusparseOperation_t;
typedef enum { CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_INDEX_BASE_ONE } cusparseIndexBase_t;
typedef enum { CUSPARSE_INDEX_16U = 1, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_64I } cusparseIndexType_t;
typedef enum { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW } cusparseOrder_t;
typedef enum {
  CUSPARSE_SPMV_ALG_DEFAULT,
  CUSPARSE_SPMV_COO_ALG1,
  CUSPARSE_SPMV_CSR_ALG1,
  CUSPARSE_SPMV_CSR_ALG2,
  CUSPARSE_SPMV_COO_ALG2
} cusparseSpMVAlg_t;
typedef enum {
  CUSPARSE_SPMM_ALG_DEFAULT,
  CUSPARSE_SPMM_CSR_ALG1 = 4,
  CUSPARSE_SPMM_CSR_ALG2 = 6,
  CUSPARSE_SPMM_CSR_ALG3 = 12
} cusparseSpMMAlg_t;
typedef enum { CUSPARSE_SPSV_ALG_DEFAULT } cusparseSpSVAlg_t;

#define __SPARSE(name, ...) cusparseStatus_t cusparse##name(__VA_ARGS__)
#define __SPARSE_DESCRIPTOR(kind) \
  typedef struct cusparse##kind##Descr *cusparse##kind##Descr_t; \
  typedef const struct cusparse##kind##Descr *cusparseConst##kind##Descr_t; \
  __SPARSE(Destroy##kind, cusparseConst##kind##Descr_t)
#define __SPARSE_MATRIX(format, ...) \
  __SPARSE(Create##format, cusparseSpMatDescr_t *, int64_t, int64_t, int64_t, void *, void *, \
           void *, __VA_ARGS__, cusparseIndexBase_t, cudaDataType)
#define __SPARSE_FACTORS(kind) \
  cusparseOperation_t, const void *, cusparseConstSpMatDescr_t, cusparseConst##kind##Descr_t
#define __SPARSE_PRODUCT(name, kind, ...) \
  __SPARSE(name, __VA_ARGS__, __SPARSE_FACTORS(kind), const void *, cusparse##kind##Descr_t, \
           cudaDataType, cusparse##name##Alg_t, void *); \
  __SPARSE(name##_bufferSize, __VA_ARGS__, __SPARSE_FACTORS(kind), const void *, \
           cusparse##kind##Descr_t, cudaDataType, cusparse##name##Alg_t, size_t *)
#define __SPARSE_SYSTEM \
  cusparseHandle_t, __SPARSE_FACTORS(DnVec), cusparseDnVecDescr_t, cudaDataType, \
      cusparseSpSVAlg_t, cusparseSpSVDescr_t

__GPU_BEGIN_C
const char *cusparseGetErrorString(cusparseStatus_t), *cusparseGetErrorName(cusparseStatus_t);
__SPARSE(Create, cusparseHandle_t *);
__SPARSE(Destroy, cusparseHandle_t);
__SPARSE(SetStream, cusparseHandle_t, cudaStream_t);
__SPARSE(GetStream, cusparseHandle_t, cudaStream_t *);
__SPARSE(SetPointerMode, cusparseHandle_t, cusparsePointerMode_t);
__SPARSE_DESCRIPTOR(DnVec);
__SPARSE_DESCRIPTOR(DnMat);
__SPARSE_DESCRIPTOR(SpMat);
__SPARSE(CreateDnVec, cusparseDnVecDescr_t *, int64_t, void *, cudaDataType);
__SPARSE(CreateDnMat, cusparseDnMatDescr_t *, int64_t, int64_t, int64_t, void *, cudaDataType,
         cusparseOrder_t);
__SPARSE(DnVecSetValues, cusparseDnVecDescr_t, void *);
__SPARSE(DnMatSetValues, cusparseDnMatDescr_t, void *);
__SPARSE_MATRIX(Coo, cusparseIndexType_t);
__SPARSE_MATRIX(Csc, cusparseIndexType_t, cusparseIndexType_t);
__SPARSE_MATRIX(Csr, cusparseIndexType_t, cusparseIndexType_t);
__SPARSE_PRODUCT(SpMV, DnVec, cusparseHandle_t);
__SPARSE_PRODUCT(SpMM, DnMat, cusparseHandle_t, cusparseOperation_t);
__SPARSE(SpSV_createDescr, cusparseSpSVDescr_t *);
__SPARSE(SpSV_destroyDescr, cusparseSpSVDescr_t);
__SPARSE(SpSV_bufferSize, __SPARSE_SYSTEM, size_t *);
__SPARSE(SpSV_analysis, __SPARSE_SYSTEM, void *);
__SPARSE(SpSV_solve, __SPARSE_SYSTEM);
__GPU_END_C
