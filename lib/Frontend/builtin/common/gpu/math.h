// The C library as device code sees it. The device overloads come before the machine's own headers,
// whose using-declarations then carry them into namespace std.
#pragma once
#include "vectors.h"

#define __GPU_UNARY(name) \
  __device__ double name(double); \
  __device__ float name##f(float);
#define __GPU_BINARY(name) \
  __device__ double name(double, double); \
  __device__ float name##f(float, float);
#define __GPU_ROUNDING(type, name) \
  __device__ type name(double); \
  __device__ type name##f(float);
#define __GPU_MIXED(type, suffix) \
  __device__ type fma##suffix(type, type, type), ldexp##suffix(type, int), \
      scalbn##suffix(type, int), scalbln##suffix(type, long), frexp##suffix(type, int *), \
      modf##suffix(type, type *), remquo##suffix(type, type, int *), nan##suffix(const char *), \
      jn##suffix(int, type), yn##suffix(int, type), norm3d##suffix(type, type, type), \
      rnorm3d##suffix(type, type, type), norm4d##suffix(type, type, type, type), \
      rnorm4d##suffix(type, type, type, type), norm##suffix(int, const type *), \
      rnorm##suffix(int, const type *); \
  __device__ void sincos##suffix(type, type *, type *), sincospi##suffix(type, type *, type *);
// clang-format off
__GPU_UNARY(acos) __GPU_UNARY(acosh) __GPU_UNARY(asin) __GPU_UNARY(asinh) __GPU_UNARY(atan)
__GPU_UNARY(atanh) __GPU_UNARY(cbrt) __GPU_UNARY(ceil) __GPU_UNARY(cos) __GPU_UNARY(cosh)
__GPU_UNARY(cospi) __GPU_UNARY(erf) __GPU_UNARY(erfc) __GPU_UNARY(erfcinv) __GPU_UNARY(erfcx)
__GPU_UNARY(erfinv) __GPU_UNARY(exp) __GPU_UNARY(exp10) __GPU_UNARY(exp2) __GPU_UNARY(expm1)
__GPU_UNARY(fabs) __GPU_UNARY(floor) __GPU_UNARY(j0) __GPU_UNARY(j1) __GPU_UNARY(lgamma)
__GPU_UNARY(log) __GPU_UNARY(log10) __GPU_UNARY(log1p) __GPU_UNARY(log2) __GPU_UNARY(logb)
__GPU_UNARY(nearbyint) __GPU_UNARY(normcdf) __GPU_UNARY(normcdfinv) __GPU_UNARY(rcbrt)
__GPU_UNARY(rint) __GPU_UNARY(round) __GPU_UNARY(rsqrt) __GPU_UNARY(sin) __GPU_UNARY(sinh)
__GPU_UNARY(sinpi) __GPU_UNARY(sqrt) __GPU_UNARY(tan) __GPU_UNARY(tanh) __GPU_UNARY(tgamma)
__GPU_UNARY(trunc) __GPU_UNARY(y0) __GPU_UNARY(y1) __GPU_UNARY(cyl_bessel_i0)
__GPU_UNARY(cyl_bessel_i1)
__GPU_BINARY(atan2) __GPU_BINARY(copysign) __GPU_BINARY(fdim) __GPU_BINARY(fmax) __GPU_BINARY(fmin)
__GPU_BINARY(fmod) __GPU_BINARY(hypot) __GPU_BINARY(nextafter) __GPU_BINARY(pow)
__GPU_BINARY(remainder) __GPU_BINARY(rhypot) __GPU_BINARY(fdivide)
__GPU_ROUNDING(int, ilogb) __GPU_ROUNDING(long, lrint) __GPU_ROUNDING(long, lround)
__GPU_ROUNDING(long long, llrint) __GPU_ROUNDING(long long, llround)
__GPU_MIXED(double, ) __GPU_MIXED(float, f)
__device__ float rsqrt(float), rcbrt(float), sinpi(float), cospi(float), exp10(float),
    erfinv(float), erfcinv(float), normcdf(float), normcdfinv(float), frexp(float, int *),
    modf(float, float *), remquo(float, float, int *);
// clang-format on
__device__ void sincos(float, float *, float *), sincospi(float, float *, float *);
__device__ int abs(int);
__device__ long abs(long), labs(long), clock();
__device__ long long abs(long long), llabs(long long), clock64();
// The vendors' compilers offer these to host code too, where programs often define their own.
// A template gives way to such a definition.
template <int = 0> __host__ float rsqrtf(float);
template <int = 0> __host__ double rsqrt(double);

extern "C" {
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t), free(void *);
__device__ void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);
__device__ void __assert_fail(const char *, const char *, unsigned, const char *)
    __attribute__((noreturn));
__device__ void __assert_rtn(const char *, const char *, int, const char *)
    __attribute__((noreturn));
__device__ void abort() __attribute__((noreturn));
}

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Functions that are not templates win over std::min and std::max where both are visible, and one
// for each side leaves room for a program's own.
#define __GPU_MIN_MAX(result, left, right) \
  __device__ result min(left, right), max(left, right); \
  __host__ result min(left, right), max(left, right);
#define __GPU_MIN_MAX_PAIR(wide, narrow) \
  __GPU_MIN_MAX(wide, wide, wide) \
  __GPU_MIN_MAX(narrow, narrow, narrow) \
  __GPU_MIN_MAX(wide, wide, narrow) \
  __GPU_MIN_MAX(wide, narrow, wide)
__GPU_MIN_MAX_PAIR(unsigned, int)
__GPU_MIN_MAX_PAIR(unsigned long, long)
__GPU_MIN_MAX_PAIR(unsigned long long, long long)
__GPU_MIN_MAX_PAIR(double, float)
__GPU_BOTH unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
__GPU_BOTH long long llmin(long long, long long), llmax(long long, long long);
__GPU_BOTH unsigned long long ullmin(unsigned long long, unsigned long long),
    ullmax(unsigned long long, unsigned long long);
