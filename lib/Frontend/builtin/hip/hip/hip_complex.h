// Complex numbers.
#pragma once
#include "hip_runtime.h"

typedef float2 hipFloatComplex, hipComplex;
typedef double2 hipDoubleComplex;
#define __HIP_COMPLEX(type, real, f) \
  __GPU_MAKE(type, (real x, real y), x, y) \
  __GPU_BOTH real hipCreal##f(type), hipCimag##f(type), hipCabs##f(type), hipCsqabs##f(type); \
  __GPU_BOTH type hipConj##f(type), hipCadd##f(type, type), hipCsub##f(type, type), \
      hipCmul##f(type, type), hipCdiv##f(type, type), hipCfma##f(type, type, type)
__HIP_COMPLEX(hipFloatComplex, float, f);
__HIP_COMPLEX(hipDoubleComplex, double, );
__GPU_MAKE(hipComplex, (float x, float y), x, y)
__GPU_BOTH hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex);
__GPU_BOTH hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex);
