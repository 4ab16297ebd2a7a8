// The primitives of asynchronous copies into shared memory.
#pragma once
#include "cuda_runtime.h"
#ifdef __GPU_LANGUAGE
#include "cuda_awbarrier_primitives.h"
__device__ void __pipeline_arrive_on(__mbarrier_t *);
__device__ void __pipeline_memcpy_async(void *dst, const void *src, size_t size, size_t zfill = 0);
__device__ void __pipeline_commit(), __pipeline_wait_prior(size_t);
#endif
