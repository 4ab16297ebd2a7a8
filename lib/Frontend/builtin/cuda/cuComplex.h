// Complex numbers.
#pragma once
#define CU_COMPLEX_H_
#include "cuda_runtime.h"

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;
#define __CU_COMPLEX(type, real, f) \
  __GPU_MAKE(type, (real x, real y), x, y) \
  __GPU_BOTH real cuCreal##f(type), cuCimag##f(type), cuCabs##f(type); \
  __GPU_BOTH type cuConj##f(type), cuCadd##f(type, type), cuCsub##f(type, type), \
      cuCmul##f(type, type), cuCdiv##f(type, type), cuCfma##f(type, type, type)
__CU_COMPLEX(cuFloatComplex, float, f);
__CU_COMPLEX(cuDoubleComplex, double, );
__GPU_MAKE(cuComplex, (float x, float y), x, y)
__GPU_BOTH cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex);
__GPU_BOTH cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex);
