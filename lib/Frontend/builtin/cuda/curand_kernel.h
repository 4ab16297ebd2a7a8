// The commonly used part of cuRAND's device API.
#pragma once
#include "curand.h"
#ifdef __cplusplus
// Programs keep arrays of states, so each has the size that the SDK gives it.
#define __CURAND_STATE(name, bytes, alignment, result) \
  typedef struct __align__(alignment) curandState##name { \
    unsigned __state[(bytes) / 4]; \
  } curandState##name##_t; \
  __device__ result curand(curandState##name *); \
  __device__ float curand_uniform(curandState##name *), curand_normal(curandState##name *), \
      curand_log_normal(curandState##name *, float, float); \
  __device__ double curand_uniform_double(curandState##name *), \
      curand_normal_double(curandState##name *); \
  __device__ unsigned curand_poisson(curandState##name *, double)
#define __CURAND_PSEUDO(name, bytes, alignment) \
  __CURAND_STATE(name, bytes, alignment, unsigned); \
  __device__ float2 curand_normal2(curandState##name *); \
  __device__ double2 curand_normal2_double(curandState##name *); \
  __device__ void curand_init(unsigned long long seed, unsigned long long subsequence, \
                              unsigned long long offset, curandState##name *), \
      skipahead(unsigned long long, curandState##name *)
__CURAND_PSEUDO(XORWOW, 48, 8);
__CURAND_PSEUDO(MRG32k3a, 48, 8);
__CURAND_PSEUDO(Philox4_32_10, 64, 16);
__CURAND_STATE(Sobol32, 140, 4, unsigned);
__CURAND_STATE(Sobol64, 536, 8, unsigned long long);
typedef curandStateXORWOW curandState, curandState_t;
__device__ void curand_init(curandDirectionVectors32_t, unsigned, curandStateSobol32 *),
    curand_init(curandDirectionVectors64_t, unsigned long long, curandStateSobol64 *);
__device__ uint4 curand4(curandStatePhilox4_32_10 *);
__device__ float4 curand_uniform4(curandStatePhilox4_32_10 *),
    curand_normal4(curandStatePhilox4_32_10 *);
#endif
