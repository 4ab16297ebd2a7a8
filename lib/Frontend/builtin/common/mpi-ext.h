/* Open MPI's queries for support of device memory. */
#pragma once
#include "mpi.h"
#define MPIX_CUDA_AWARE_SUPPORT 1
#define MPIX_ROCM_AWARE_SUPPORT 1

#ifdef __cplusplus
extern "C" {
#endif
int MPIX_Query_cuda_support(void), MPIX_Query_rocm_support(void);
#ifdef __cplusplus
}
#endif
