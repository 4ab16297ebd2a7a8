// Floating-point numbers of 8 bits.
#pragma once
#define __CUDA_FP8_H__
#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus
#define __CUDA_TO_FP8(result, name, ...) \
  __GPU_BOTH result __nv_cvt_##name(__VA_ARGS__, __nv_saturation_t, __nv_fp8_interpretation_t)
__CUDA_TO_FP8(__nv_fp8_storage_t, float_to_fp8, float);
__CUDA_TO_FP8(__nv_fp8_storage_t, double_to_fp8, double);
__CUDA_TO_FP8(__nv_fp8_storage_t, halfraw_to_fp8, __half_raw);
__CUDA_TO_FP8(__nv_fp8_storage_t, bfloat16raw_to_fp8, __nv_bfloat16_raw);
__CUDA_TO_FP8(__nv_fp8x2_storage_t, float2_to_fp8x2, float2);
__CUDA_TO_FP8(__nv_fp8x2_storage_t, halfraw2_to_fp8x2, __half2_raw);
__CUDA_TO_FP8(__nv_fp8x2_storage_t, bfloat16raw2_to_fp8x2, __nv_bfloat162_raw);
__GPU_BOTH __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t, __nv_fp8_interpretation_t);
__GPU_BOTH __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t, __nv_fp8_interpretation_t);

// Every conversion, to and from a scalar or a vector, is explicit.
#define __CUDA_TINY(type, storage) \
  struct __align__(sizeof(storage)) type { \
    storage __x; \
    type() = default; \
    template <class... _Args> explicit __GPU_BOTH type(_Args...); \
    template <class _Tp> explicit __GPU_BOTH operator _Tp() const; \
  }
#define __CUDA_FP8(format) \
  __CUDA_TINY(__nv_fp8_##format, __nv_fp8_storage_t); \
  __CUDA_TINY(__nv_fp8x2_##format, __nv_fp8x2_storage_t); \
  __CUDA_TINY(__nv_fp8x4_##format, __nv_fp8x4_storage_t)
__CUDA_FP8(e4m3);
__CUDA_FP8(e5m2);
__CUDA_FP8(e8m0);
#endif
