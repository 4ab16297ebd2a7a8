// Brain floating-point numbers.
#pragma once
#define __CUDA_BF16_H__
#include "cuda_fp16.h"
#ifdef __cplusplus
__GPU_NARROW(__nv_bfloat16, bfloat16, halves)
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif
