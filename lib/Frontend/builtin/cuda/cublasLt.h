// The commonly used part of cuBLASLt.
#pragma once
#include "cublas_v2.h"

typedef struct cublasLtContext *cublasLtHandle_t;
#define __CUBLAS_LT_OPAQUE(name, words) \
  typedef struct { \
    uint64_t data[words]; \
  } cublasLt##name##Opaque_t, *cublasLt##name##_t
__CUBLAS_LT_OPAQUE(MatrixLayout, 8);
__CUBLAS_LT_OPAQUE(MatmulDesc, 32);
__CUBLAS_LT_OPAQUE(MatmulPreference, 8);
typedef struct {
  uint64_t data[8];
} cublasLtMatmulAlgo_t;
typedef struct {
  cublasLtMatmulAlgo_t algo;
  size_t workspaceSize;
  cublasStatus_t state;
  float wavesCount;
  int reserved[4];
} cublasLtMatmulHeuristicResult_t;

typedef enum {
  CUBLASLT_EPILOGUE_DEFAULT = 1,
  CUBLASLT_EPILOGUE_RELU = 2,
  CUBLASLT_EPILOGUE_BIAS = 4,
  CUBLASLT_EPILOGUE_RELU_BIAS = 6,
  CUBLASLT_EPILOGUE_GELU = 32,
  CUBLASLT_EPILOGUE_GELU_BIAS = 36,
  CUBLASLT_EPILOGUE_GELU_AUX = 160,
  CUBLASLT_EPILOGUE_GELU_AUX_BIAS = 164,
  CUBLASLT_EPILOGUE_DGELU = 192,
  CUBLASLT_EPILOGUE_DGELU_BGRAD = 208,
  CUBLASLT_EPILOGUE_BGRADA = 256,
  CUBLASLT_EPILOGUE_BGRADB = 512
} cublasLtEpilogue_t;
typedef enum {
  CUBLASLT_MATMUL_DESC_COMPUTE_TYPE,
  CUBLASLT_MATMUL_DESC_SCALE_TYPE,
  CUBLASLT_MATMUL_DESC_POINTER_MODE,
  CUBLASLT_MATMUL_DESC_TRANSA,
  CUBLASLT_MATMUL_DESC_TRANSB,
  CUBLASLT_MATMUL_DESC_EPILOGUE = 7,
  CUBLASLT_MATMUL_DESC_BIAS_POINTER,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER = 11,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,
  CUBLASLT_MATMUL_DESC_A_SCALE_POINTER = 17,
  CUBLASLT_MATMUL_DESC_B_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE = 26
} cublasLtMatmulDescAttributes_t;
typedef enum {
  CUBLASLT_MATRIX_LAYOUT_TYPE,
  CUBLASLT_MATRIX_LAYOUT_ORDER,
  CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT = 5,
  CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET
} cublasLtMatrixLayoutAttribute_t;
typedef enum {
  CUBLASLT_MATMUL_PREF_SEARCH_MODE,
  CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES
} cublasLtMatmulPreferenceAttributes_t;

#define __CUBLAS_LT(name, ...) cublasStatus_t cublasLt##name(__VA_ARGS__)
#define __CUBLAS_LT_OBJECT(name, attribute, ...) \
  __CUBLAS_LT(name##Create, cublasLt##name##_t *, ##__VA_ARGS__); \
  __CUBLAS_LT(name##Init, cublasLt##name##_t, ##__VA_ARGS__); \
  __CUBLAS_LT(name##Destroy, cublasLt##name##_t); \
  __CUBLAS_LT(name##SetAttribute, cublasLt##name##_t, cublasLt##name##attribute attr, \
              const void *buf, size_t sizeInBytes)
#define __CUBLAS_LT_OPERAND(type, name) type *name, cublasLtMatrixLayout_t name##desc
__GPU_BEGIN_C
__CUBLAS_LT(Create, cublasLtHandle_t *lightHandle);
__CUBLAS_LT(Destroy, cublasLtHandle_t lightHandle);
__CUBLAS_LT_OBJECT(MatrixLayout, Attribute_t, cudaDataType type, uint64_t rows, uint64_t cols,
                   int64_t ld);
__CUBLAS_LT_OBJECT(MatmulDesc, Attributes_t, cublasComputeType_t computeType,
                   cudaDataType scaleType);
__CUBLAS_LT_OBJECT(MatmulPreference, Attributes_t);
__CUBLAS_LT(MatmulAlgoGetHeuristic, cublasLtHandle_t lightHandle, cublasLtMatmulDesc_t,
            cublasLtMatrixLayout_t, cublasLtMatrixLayout_t, cublasLtMatrixLayout_t,
            cublasLtMatrixLayout_t, cublasLtMatmulPreference_t, int requestedAlgoCount,
            cublasLtMatmulHeuristicResult_t *heuristicResultsArray, int *returnAlgoCount);
__CUBLAS_LT(Matmul, cublasLtHandle_t lightHandle, cublasLtMatmulDesc_t computeDesc,
            const void *alpha, __CUBLAS_LT_OPERAND(const void, A),
            __CUBLAS_LT_OPERAND(const void, B), const void *beta,
            __CUBLAS_LT_OPERAND(const void, C), __CUBLAS_LT_OPERAND(void, D),
            const cublasLtMatmulAlgo_t *algo, void *workspace, size_t workspaceSizeInBytes,
            cudaStream_t stream);
__GPU_END_C
