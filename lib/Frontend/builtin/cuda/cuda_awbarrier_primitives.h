// CUDA's C interface to barriers in shared memory.
#pragma once
#include "cuda_runtime.h"
typedef uint64_t __mbarrier_t, __mbarrier_token_t;
__device__ void __mbarrier_init(__mbarrier_t *, uint32_t), __mbarrier_inval(__mbarrier_t *);
__device__ __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *),
    __mbarrier_arrive_and_drop(__mbarrier_t *);
__device__ bool __mbarrier_test_wait(__mbarrier_t *, __mbarrier_token_t),
    __mbarrier_test_wait_parity(__mbarrier_t *, bool),
    __mbarrier_try_wait(__mbarrier_t *, __mbarrier_token_t, uint32_t nanoseconds),
    __mbarrier_try_wait_parity(__mbarrier_t *, bool, uint32_t nanoseconds);
