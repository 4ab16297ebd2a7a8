// The shape that 16-bit floating-point types share: a scalar, a pair, and their operations.
#pragma once
#include "vectors.h"

#define __GPU_NARROW_OPERATOR(type, op) \
  __GPU_BOTH type operator op(const type &, const type &), &operator op## = (type &, const type &);
#define __GPU_NARROW_OPERATORS(type) \
  __GPU_NARROW_OPERATOR(type, +) \
  __GPU_NARROW_OPERATOR(type, -) \
  __GPU_NARROW_OPERATOR(type, *) \
  __GPU_NARROW_OPERATOR(type, /) \
  __GPU_BOTH type operator-(const type &), operator+(const type &), &operator++(type &), \
      &operator--(type &); \
  __GPU_BOTH bool operator==(const type &, const type &), operator!=(const type &, const type &), \
                                                          operator<(const type &, const type &), \
                                                          operator>(const type &, const type &), \
                                                          operator<=(const type &, const type &), \
                                                          operator>=(const type &, const type &);
// `two` is empty for the scalar and 2 for the pair; `truth` is what a comparison gives.
#define __GPU_NARROW_FUNCTIONS(type, two, truth) \
  __GPU_NARROW_OPERATORS(type) \
  __GPU_BOTH type __hadd##two(type, type), __hsub##two(type, type), __hmul##two(type, type), \
      __h##two##div(type, type), __hadd##two##_rn(type, type), __hmul##two##_rn(type, type), \
      __hadd##two##_sat(type, type), __hfma##two(type, type, type), \
      __hfma##two##_relu(type, type, type), __hneg##two(type), __habs##two(type), \
      __hmax##two(type, type), __hmin##two(type, type), h##two##sqrt(type), h##two##rsqrt(type), \
      h##two##rcp(type), h##two##exp(type), h##two##exp2(type), h##two##exp10(type), \
      h##two##log(type), h##two##log2(type), h##two##log10(type), h##two##sin(type), \
      h##two##cos(type), h##two##tanh(type), h##two##ceil(type), h##two##floor(type), \
      h##two##rint(type), h##two##trunc(type); \
  __GPU_BOTH truth __heq##two(type, type), __hne##two(type, type), __hlt##two(type, type), \
      __hle##two(type, type), __hgt##two(type, type), __hge##two(type, type), __hisnan##two(type); \
  __GPU_NARROW_DEVICE(type)
#ifdef __GPU_LANGUAGE
#define __GPU_NARROW_DEVICE(type) \
  __GPU_SHUFFLES(type) template <int = 0> __device__ type atomicAdd(type *, type);
#else
#define __GPU_NARROW_DEVICE(type)
#endif
#define __GPU_NARROW_MODES(result, name, from) \
  __GPU_BOTH result name##_rn(from), name##_rz(from), name##_ru(from), name##_rd(from);
#define __GPU_NARROW_INTEGER(type, name, integer, word) \
  __GPU_NARROW_MODES(integer, __##name##2##word, type) \
  __GPU_NARROW_MODES(type, __##word##2##name, integer)

// `name` is how the conversion functions spell the type, and `plural` how they spell two of them.
#define __GPU_NARROW(type, name, plural) \
  struct __align__(2) type##_raw { \
    unsigned short x; \
  }; \
  struct __align__(4) type##2_raw { unsigned short x, y; }; \
  struct __align__(2) type { \
    type() = default; \
    __GPU_BOTH type(const type##_raw &); \
    __GPU_BOTH type(float); \
    template <class _Tp, class = char[__is_arithmetic(_Tp) ? 1 : -1]> __GPU_BOTH type(_Tp); \
    __GPU_BOTH operator float() const; \
    __GPU_BOTH operator float() const volatile; \
    __GPU_BOTH operator type##_raw() const; \
\
  protected: \
    unsigned short __x; \
  }; \
  struct __align__(4) type##2 { \
    type x, y; \
    type##2() = default; \
    __GPU_BOTH type##2(const type &, const type &); \
    __GPU_BOTH type##2(const type##2_raw &); \
  }; \
  __GPU_NARROW_FUNCTIONS(type, , bool) \
  __GPU_NARROW_FUNCTIONS(type##2, 2, type##2) \
  __GPU_NARROW_MODES(type, __float2##name, float) \
  __GPU_NARROW_INTEGER(type, name, int, int) \
  __GPU_NARROW_INTEGER(type, name, unsigned, uint) \
  __GPU_NARROW_INTEGER(type, name, short, short) \
  __GPU_NARROW_INTEGER(type, name, unsigned short, ushort) \
  __GPU_NARROW_INTEGER(type, name, long long, ll) \
  __GPU_BOTH type __float2##name(float), __double2##name(double), __low2##name(type##2), \
      __high2##name(type##2), __short_as_##name(short), __ushort_as_##name(unsigned short); \
  __GPU_BOTH type##2 __float2##name##2_rn(float), __floats2##name##2_rn(float, float), \
      __float22##name##2_rn(float2), __##name##2##name##2(type), \
      __##plural##2##name##2(type, type), make_##name##2(type, type), __low2##name##2(type##2), \
      __high2##name##2(type##2), __lows2##name##2(type##2, type##2), \
      __highs2##name##2(type##2, type##2), __lowhigh2highlow(type##2); \
  __GPU_BOTH float __##name##2float(type), __low2float(type##2), __high2float(type##2); \
  __GPU_BOTH float2 __##name##22float2(type##2); \
  __GPU_BOTH short __##name##_as_short(type); \
  __GPU_BOTH unsigned short __##name##_as_ushort(type); \
  __GPU_BOTH int __hisinf(type); \
  __GPU_BOTH bool __hbeq2(type##2, type##2), __hbne2(type##2, type##2);
