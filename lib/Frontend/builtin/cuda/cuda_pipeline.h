// The primitives of asynchronous copies into shared memory.
#pragma once
#include "cuda_runtime.h"
#ifdef __GPU_LANGUAGE
__device__ void __pipeline_memcpy_async(void *dst, const void *src, size_t size, size_t zfill = 0);
__device__ void __pipeline_commit(), __pipeline_wait_prior(size_t);
#endif
