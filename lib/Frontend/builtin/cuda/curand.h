// The commonly used part of cuRAND's host API.
#pragma once
#define CURAND_H_
#include "cuda_runtime.h"

typedef struct curandGenerator_st *curandGenerator_t;
typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];
typedef enum curandStatus {
  CURAND_STATUS_SUCCESS,
  CURAND_STATUS_VERSION_MISMATCH = 100,
  CURAND_STATUS_NOT_INITIALIZED,
  CURAND_STATUS_ALLOCATION_FAILED,
  CURAND_STATUS_TYPE_ERROR,
  CURAND_STATUS_OUT_OF_RANGE,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE,
  CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  CURAND_STATUS_LAUNCH_FAILURE = 201,
  CURAND_STATUS_PREEXISTING_FAILURE,
  CURAND_STATUS_INITIALIZATION_FAILED,
  CURAND_STATUS_ARCH_MISMATCH,
  CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus_t;
typedef enum curandRngType {
  CURAND_RNG_PSEUDO_DEFAULT = 100,
  CURAND_RNG_PSEUDO_XORWOW,
  CURAND_RNG_PSEUDO_MRG32K3A = 121,
  CURAND_RNG_PSEUDO_MTGP32 = 141,
  CURAND_RNG_PSEUDO_MT19937,
  CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
  CURAND_RNG_QUASI_DEFAULT = 200,
  CURAND_RNG_QUASI_SOBOL32,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
  CURAND_RNG_QUASI_SOBOL64
} curandRngType_t;
typedef enum curandOrdering {
  CURAND_ORDERING_PSEUDO_BEST = 100,
  CURAND_ORDERING_PSEUDO_DEFAULT,
  CURAND_ORDERING_QUASI_DEFAULT = 201
} curandOrdering_t;
typedef enum curandDirectionVectorSet {
  CURAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
  CURAND_DIRECTION_VECTORS_64_JOEKUO6 = 103
} curandDirectionVectorSet_t;

#define __CURAND(name, ...) curandStatus_t curand##name(curandGenerator_t, __VA_ARGS__)
__GPU_BEGIN_C
curandStatus_t curandCreateGenerator(curandGenerator_t *, curandRngType_t),
    curandCreateGeneratorHost(curandGenerator_t *, curandRngType_t),
    curandDestroyGenerator(curandGenerator_t),
    curandGetDirectionVectors32(curandDirectionVectors32_t **, curandDirectionVectorSet_t),
    curandGetDirectionVectors64(curandDirectionVectors64_t **, curandDirectionVectorSet_t);
__CURAND(SetStream, cudaStream_t);
__CURAND(SetPseudoRandomGeneratorSeed, unsigned long long);
__CURAND(SetGeneratorOffset, unsigned long long);
__CURAND(SetGeneratorOrdering, curandOrdering_t);
__CURAND(SetQuasiRandomGeneratorDimensions, unsigned);
__CURAND(Generate, unsigned *, size_t);
__CURAND(GenerateUniform, float *, size_t);
__CURAND(GenerateUniformDouble, double *, size_t);
__CURAND(GenerateNormal, float *, size_t, float, float);
__CURAND(GenerateNormalDouble, double *, size_t, double, double);
__GPU_END_C
