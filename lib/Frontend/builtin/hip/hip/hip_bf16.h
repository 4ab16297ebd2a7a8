// Brain floating-point numbers.
#pragma once
#include "hip_fp16.h"
#ifdef __cplusplus
__GPU_NARROW(__hip_bfloat16, bfloat16, halves)
#endif
