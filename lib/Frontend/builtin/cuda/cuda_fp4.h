// Floating-point numbers of 4 bits.
#pragma once
#define __CUDA_FP4_H__
#include "cuda_fp8.h"

typedef __nv_fp8_storage_t __nv_fp4_storage_t, __nv_fp4x2_storage_t;
typedef __nv_fp8x2_storage_t __nv_fp4x4_storage_t;
typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;
#ifdef __cplusplus
__CUDA_TINY(__nv_fp4_e2m1, __nv_fp4_storage_t);
__CUDA_TINY(__nv_fp4x2_e2m1, __nv_fp4x2_storage_t);
__CUDA_TINY(__nv_fp4x4_e2m1, __nv_fp4x4_storage_t);
#endif
