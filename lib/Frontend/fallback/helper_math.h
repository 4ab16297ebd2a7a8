// Stands in for the arithmetic on short vectors of NVIDIA's samples.
#pragma once
#include <cuda_runtime.h>
#include <math.h>

typedef unsigned int uint;
typedef unsigned short ushort;

#define __SAMPLES_BOTH __host__ __device__
#define __SAMPLES_OPERATOR(op, V, S) \
  __SAMPLES_BOTH V operator op(V, V), operator op(V, S), operator op(S, V); \
  __SAMPLES_BOTH void operator op## = (V &, V), operator op## = (V &, S);
#define __SAMPLES_VECTOR(V, S) \
  __SAMPLES_OPERATOR(+, V, S) \
  __SAMPLES_OPERATOR(-, V, S) \
  __SAMPLES_OPERATOR(*, V, S) \
  __SAMPLES_BOTH V make_##V(S), clamp(V, S, S), clamp(V, V, V); \
  __SAMPLES_BOTH S dot(V, V);
#define __SAMPLES_VECTORS(n) \
  __SAMPLES_VECTOR(float##n, float) \
  __SAMPLES_VECTOR(int##n, int) \
  __SAMPLES_VECTOR(uint##n, uint) \
  __SAMPLES_OPERATOR(/, float##n, float) \
  __SAMPLES_BOTH float##n operator-(const float##n &), make_float##n(int##n), \
      make_float##n(uint##n), fminf(float##n, float##n), fmaxf(float##n, float##n), \
      fmodf(float##n, float##n), lerp(float##n, float##n, float), normalize(float##n), \
      floorf(float##n), fracf(float##n), fabs(float##n), smoothstep(float##n, float##n, float##n); \
  __SAMPLES_BOTH int##n operator-(const int##n &), make_int##n(float##n), make_int##n(uint##n), \
      min(int##n, int##n), max(int##n, int##n), abs(int##n); \
  __SAMPLES_BOTH uint##n make_uint##n(int##n), min(uint##n, uint##n), max(uint##n, uint##n); \
  __SAMPLES_BOTH float length(float##n);
__SAMPLES_VECTORS(2)
__SAMPLES_VECTORS(3)
__SAMPLES_VECTORS(4)

// From a vector that is one shorter, and from one that is one longer.
#define __SAMPLES_RESIZE(S, m, n) \
  __SAMPLES_BOTH S##n make_##S##n(S##m), make_##S##n(S##m, S); \
  __SAMPLES_BOTH S##m make_##S##m(S##n);
#define __SAMPLES_SCALAR(S) \
  __SAMPLES_RESIZE(S, 2, 3) \
  __SAMPLES_RESIZE(S, 3, 4) \
  __SAMPLES_BOTH S clamp(S, S, S);
__SAMPLES_SCALAR(float)
__SAMPLES_SCALAR(int)
__SAMPLES_SCALAR(uint)

#ifndef __cpp_lib_interpolate
__SAMPLES_BOTH float lerp(float, float, float);
#endif
__SAMPLES_BOTH float fracf(float), smoothstep(float, float, float);
__SAMPLES_BOTH float3 cross(float3, float3), reflect(float3, float3);
