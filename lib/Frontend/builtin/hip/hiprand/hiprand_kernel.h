// The commonly used part of hipRAND's device API.
#pragma once
#include "hiprand.h"
#ifdef __cplusplus
// Programs keep arrays of states, so each has the size that the SDK gives it.
#define __HIPRAND_STATE(name, bytes, alignment) \
  typedef struct __align__(alignment) hiprandState##name { \
    unsigned __state[(bytes) / 4]; \
  } hiprandState##name##_t; \
  __device__ unsigned hiprand(hiprandState##name *), \
      hiprand_poisson(hiprandState##name *, double); \
  __device__ float hiprand_uniform(hiprandState##name *), hiprand_normal(hiprandState##name *), \
      hiprand_log_normal(hiprandState##name *, float, float); \
  __device__ double hiprand_uniform_double(hiprandState##name *), \
      hiprand_normal_double(hiprandState##name *); \
  __device__ float2 hiprand_normal2(hiprandState##name *); \
  __device__ double2 hiprand_normal2_double(hiprandState##name *); \
  __device__ void hiprand_init(unsigned long long seed, unsigned long long subsequence, \
                               unsigned long long offset, hiprandState##name *), \
      skipahead(unsigned long long, hiprandState##name *)
__HIPRAND_STATE(, 48, 8);
__HIPRAND_STATE(XORWOW, 48, 8);
__HIPRAND_STATE(MRG32k3a, 48, 8);
__HIPRAND_STATE(Philox4_32_10, 64, 16);
__device__ uint4 hiprand4(hiprandStatePhilox4_32_10 *);
__device__ float4 hiprand_uniform4(hiprandStatePhilox4_32_10 *),
    hiprand_normal4(hiprandStatePhilox4_32_10 *);
#endif
