// The commonly used part of hipRAND's host API.
#pragma once
#include "../hip/hip_runtime.h"

typedef struct rocrand_generator_base_type *hiprandGenerator_t;
typedef enum hiprandStatus {
  HIPRAND_STATUS_SUCCESS,
  HIPRAND_STATUS_VERSION_MISMATCH = 100,
  HIPRAND_STATUS_NOT_INITIALIZED,
  HIPRAND_STATUS_ALLOCATION_FAILED,
  HIPRAND_STATUS_TYPE_ERROR,
  HIPRAND_STATUS_OUT_OF_RANGE,
  HIPRAND_STATUS_LENGTH_NOT_MULTIPLE,
  HIPRAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  HIPRAND_STATUS_LAUNCH_FAILURE = 201,
  HIPRAND_STATUS_PREEXISTING_FAILURE,
  HIPRAND_STATUS_INITIALIZATION_FAILED,
  HIPRAND_STATUS_ARCH_MISMATCH,
  HIPRAND_STATUS_INTERNAL_ERROR = 999,
  HIPRAND_STATUS_NOT_IMPLEMENTED
} hiprandStatus_t;
typedef enum hiprandRngType {
  HIPRAND_RNG_PSEUDO_DEFAULT = 400,
  HIPRAND_RNG_PSEUDO_XORWOW,
  HIPRAND_RNG_PSEUDO_MRG32K3A,
  HIPRAND_RNG_PSEUDO_MTGP32,
  HIPRAND_RNG_PSEUDO_MT19937,
  HIPRAND_RNG_PSEUDO_PHILOX4_32_10,
  HIPRAND_RNG_QUASI_DEFAULT = 500,
  HIPRAND_RNG_QUASI_SOBOL32
} hiprandRngType_t;

#define __HIPRAND(name, ...) hiprandStatus_t hiprand##name(hiprandGenerator_t, __VA_ARGS__)
__GPU_BEGIN_C
hiprandStatus_t hiprandCreateGenerator(hiprandGenerator_t *, hiprandRngType_t),
    hiprandDestroyGenerator(hiprandGenerator_t);
__HIPRAND(SetStream, hipStream_t);
__HIPRAND(SetPseudoRandomGeneratorSeed, unsigned long long);
__HIPRAND(SetGeneratorOffset, unsigned long long);
__HIPRAND(Generate, unsigned *, size_t);
__HIPRAND(GenerateUniform, float *, size_t);
__HIPRAND(GenerateUniformDouble, double *, size_t);
__HIPRAND(GenerateNormal, float *, size_t, float, float);
__HIPRAND(GenerateNormalDouble, double *, size_t, double, double);
__GPU_END_C
