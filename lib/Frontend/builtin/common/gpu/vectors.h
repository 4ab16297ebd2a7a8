// Short vectors and dim3. The includer may define __GPU_VECTOR to declare the types another way.
#pragma once
#include "qualifiers.h"

#ifndef __GPU_VECTOR
#define __GPU_VECTOR(name, type, count, alignment, ...) \
  typedef struct __align__(alignment) name { \
    type __VA_ARGS__; \
  } name;
#endif
#define __GPU_MAKE(name, parameters, ...) \
  static __inline__ __GPU_BOTH name make_##name parameters { \
    name __v = {__VA_ARGS__}; \
    return __v; \
  }
#define __GPU_VECTORS(name, type) \
  __GPU_VECTOR(name##1, type, 1, sizeof(type), x) \
  __GPU_VECTOR(name##2, type, 2, 2 * sizeof(type), x, y) \
  __GPU_VECTOR(name##3, type, 3, sizeof(type), x, y, z) \
  __GPU_VECTOR(name##4, type, 4, sizeof(type) < 4 ? 4 * sizeof(type) : 16, x, y, z, w) \
  __GPU_MAKE(name##1, (type x), x) \
  __GPU_MAKE(name##2, (type x, type y), x, y) \
  __GPU_MAKE(name##3, (type x, type y, type z), x, y, z) \
  __GPU_MAKE(name##4, (type x, type y, type z, type w), x, y, z, w)
__GPU_VECTORS(char, signed char)
__GPU_VECTORS(uchar, unsigned char)
__GPU_VECTORS(short, short)
__GPU_VECTORS(ushort, unsigned short)
__GPU_VECTORS(int, int)
__GPU_VECTORS(uint, unsigned)
__GPU_VECTORS(long, long)
__GPU_VECTORS(ulong, unsigned long)
__GPU_VECTORS(longlong, long long)
__GPU_VECTORS(ulonglong, unsigned long long)
__GPU_VECTORS(float, float)
__GPU_VECTORS(double, double)

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __GPU_BOTH constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1)
      : x(vx), y(vy), z(vz) {}
  __GPU_BOTH constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __GPU_BOTH constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;
