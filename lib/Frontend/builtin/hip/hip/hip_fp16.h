// Half-precision numbers.
#pragma once
#include "hip_runtime.h"
#ifdef __cplusplus
#include "../../common/gpu/narrow.h"

__GPU_NARROW(__half, half, halves)
typedef __half half;
typedef __half2 half2;
#endif
