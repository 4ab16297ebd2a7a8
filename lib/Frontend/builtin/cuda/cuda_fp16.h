// Half-precision numbers.
#pragma once
#define __CUDA_FP16_H__
#include "cuda_runtime.h"
#ifdef __cplusplus
#include "../common/gpu/narrow.h"

__GPU_NARROW(__half, half, halves)
typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
#endif
