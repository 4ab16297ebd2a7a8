// The commonly used part of hipFFT.
#pragma once
#include "../hip/hip_complex.h"
#define __FFT(name) hipfft##name
#define HIPFFT_FORWARD -1
#define HIPFFT_BACKWARD 1

typedef struct hipfftHandle_t *hipfftHandle;
typedef hipComplex hipfftComplex;
typedef hipDoubleComplex hipfftDoubleComplex;
typedef enum hipfftResult_t {
  HIPFFT_SUCCESS,
  HIPFFT_INVALID_PLAN,
  HIPFFT_ALLOC_FAILED,
  HIPFFT_INVALID_TYPE,
  HIPFFT_INVALID_VALUE,
  HIPFFT_INTERNAL_ERROR,
  HIPFFT_EXEC_FAILED,
  HIPFFT_SETUP_FAILED,
  HIPFFT_INVALID_SIZE,
  HIPFFT_UNALIGNED_DATA,
  HIPFFT_INCOMPLETE_PARAMETER_LIST,
  HIPFFT_INVALID_DEVICE,
  HIPFFT_PARSE_ERROR,
  HIPFFT_NO_WORKSPACE,
  HIPFFT_NOT_IMPLEMENTED,
  HIPFFT_NOT_SUPPORTED = 16
} hipfftResult;
typedef enum hipfftType_t {
  HIPFFT_C2C = 0x29,
  HIPFFT_R2C,
  HIPFFT_C2R = 0x2c,
  HIPFFT_Z2Z = 0x69,
  HIPFFT_D2Z,
  HIPFFT_Z2D = 0x6c
} hipfftType;

#include "../../common/gpu/fft.h"
