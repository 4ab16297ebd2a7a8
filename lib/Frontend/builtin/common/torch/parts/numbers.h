// PyTorch's element types, and the types in which they are accumulated.
#pragma once
#include "macros.h"

#include <cmath>
#include <limits>
#include <type_traits>
#if defined(__HIP__)
#include <hip/hip_fp16.h>
#define __TORCH_CONVERTS(type, other) \
  C10_HOST_DEVICE type(const other &); \
  C10_HOST_DEVICE operator other() const;
#define __TORCH_HALF_CONVERSIONS __TORCH_CONVERTS(Half, __half)
#define __TORCH_BFLOAT16_CONVERSIONS
#elif defined(__CUDA__)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#define __TORCH_HALF_CONVERSIONS \
  C10_HOST_DEVICE Half(const __half &); \
  C10_HOST_DEVICE operator __half() const;
#define __TORCH_BFLOAT16_CONVERSIONS \
  C10_HOST_DEVICE BFloat16(const __nv_bfloat16 &); \
  explicit C10_HOST_DEVICE operator __nv_bfloat16() const;
#else
#define __TORCH_HALF_CONVERSIONS
#define __TORCH_BFLOAT16_CONVERSIONS
#endif

#define __TORCH_MIXED(result, type, op, other) \
  C10_HOST_DEVICE result operator op(type, other); \
  C10_HOST_DEVICE result operator op(other, type);
// With an integer the narrow type wins, and with another real that one does.
#define __TORCH_OPERATOR(type, op, assignment) \
  C10_HOST_DEVICE type operator op(const type &, const type &); \
  C10_HOST_DEVICE type &operator assignment(type &, const type &); \
  C10_HOST_DEVICE float &operator assignment(float &, const type &); \
  __TORCH_MIXED(float, type, op, float) \
  __TORCH_MIXED(double, type, op, double) \
  __TORCH_MIXED(type, type, op, int) \
  __TORCH_MIXED(type, type, op, int64_t)
// Without these, two of PyTorch's halves could be compared as floats or as CUDA's halves.
#define __TORCH_COMPARISON(op) \
  template <class _Tp, class = typename _Tp::from_bits_t> \
  C10_HOST_DEVICE bool operator op(const _Tp &, const _Tp &);
#define __TORCH_NARROW(type, bits, conversions) \
  namespace c10 { \
  struct alignas(sizeof(bits)) type { \
    bits x; \
    struct from_bits_t {}; \
    C10_HOST_DEVICE static constexpr from_bits_t from_bits() { return {}; } \
    type() = default; \
    C10_HOST_DEVICE constexpr type(bits __bits, from_bits_t) : x(__bits) {} \
    C10_HOST_DEVICE type(float); \
    C10_HOST_DEVICE operator float() const; \
    conversions \
  }; \
  C10_HOST_DEVICE type operator-(const type &); \
  __TORCH_OPERATOR(type, +, +=) \
  __TORCH_OPERATOR(type, -, -=) \
  __TORCH_OPERATOR(type, *, *=) \
  __TORCH_OPERATOR(type, /, /=) \
  }
// The arguments are the bits of the least normal number, the greatest, epsilon, infinity and a NaN.
#define __TORCH_LIMITS(type, sign, least, greatest, step, infinite, nan) \
  template <> struct std::numeric_limits<c10::type> { \
    static constexpr bool is_specialized = true, is_signed = true, is_integer = false, \
                          is_exact = false, has_infinity = infinite != 0, has_quiet_NaN = true; \
    static constexpr c10::type min() { return {least, {}}; } \
    static constexpr c10::type max() { return {greatest, {}}; } \
    static constexpr c10::type lowest() { return {sign | greatest, {}}; } \
    static constexpr c10::type epsilon() { return {step, {}}; } \
    static constexpr c10::type infinity() { return {infinite, {}}; } \
    static constexpr c10::type quiet_NaN() { return {nan, {}}; } \
  };

__TORCH_NARROW(Half, unsigned short, __TORCH_HALF_CONVERSIONS)
__TORCH_NARROW(BFloat16, unsigned short, __TORCH_BFLOAT16_CONVERSIONS)
__TORCH_NARROW(Float8_e5m2, uint8_t, )
__TORCH_NARROW(Float8_e4m3fn, uint8_t, )
__TORCH_NARROW(Float8_e5m2fnuz, uint8_t, )
__TORCH_NARROW(Float8_e4m3fnuz, uint8_t, )
__TORCH_LIMITS(Half, 0x8000, 0x0400, 0x7BFF, 0x1400, 0x7C00, 0x7E00)
__TORCH_LIMITS(BFloat16, 0x8000, 0x0080, 0x7F7F, 0x3C00, 0x7F80, 0x7FC0)
__TORCH_LIMITS(Float8_e5m2, 0x80, 0x04, 0x7B, 0x34, 0x7C, 0x7F)
__TORCH_LIMITS(Float8_e4m3fn, 0x80, 0x08, 0x7E, 0x20, 0, 0x7F)
__TORCH_LIMITS(Float8_e5m2fnuz, 0x80, 0x04, 0x7F, 0x34, 0, 0x80)
__TORCH_LIMITS(Float8_e4m3fnuz, 0x80, 0x08, 0x7F, 0x28, 0, 0x80)

namespace c10 {
__TORCH_COMPARISON(==)
__TORCH_COMPARISON(!=)
__TORCH_COMPARISON(<)
__TORCH_COMPARISON(<=)
__TORCH_COMPARISON(>)
__TORCH_COMPARISON(>=)

template <class _Tp> struct alignas(2 * sizeof(_Tp)) complex {
  using value_type = _Tp;
  _Tp real_ = _Tp(0), imag_ = _Tp(0);
  constexpr complex() = default;
  constexpr complex(const _Tp &__re, const _Tp &__im = _Tp()) : real_(__re), imag_(__im) {}
  template <class _Up> C10_HOST_DEVICE complex(const complex<_Up> &);
  constexpr _Tp real() const { return real_; }
  constexpr _Tp imag() const { return imag_; }
  C10_HOST_DEVICE void real(_Tp), imag(_Tp);
  C10_HOST_DEVICE explicit operator bool() const;
  C10_HOST_DEVICE complex operator-() const;
  template <class _Up> C10_HOST_DEVICE complex &operator+=(const _Up &);
  template <class _Up> C10_HOST_DEVICE complex &operator-=(const _Up &);
  template <class _Up> C10_HOST_DEVICE complex &operator*=(const _Up &);
  template <class _Up> C10_HOST_DEVICE complex &operator/=(const _Up &);
};
#define __TORCH_COMPLEX(result, op) \
  template <class _Tp> \
  C10_HOST_DEVICE result operator op(const complex<_Tp> &, const complex<_Tp> &); \
  template <class _Tp> \
  C10_HOST_DEVICE result operator op(const complex<_Tp> &, \
                                     const typename complex<_Tp>::value_type &); \
  template <class _Tp> \
  C10_HOST_DEVICE result operator op(const typename complex<_Tp>::value_type &, \
                                     const complex<_Tp> &);
__TORCH_COMPLEX(complex<_Tp>, +)
__TORCH_COMPLEX(complex<_Tp>, -)
__TORCH_COMPLEX(complex<_Tp>, *)
__TORCH_COMPLEX(complex<_Tp>, /)
__TORCH_COMPLEX(bool, ==)
__TORCH_COMPLEX(bool, !=)

template <class _Tp> struct is_complex : std::false_type {};
template <class _Tp> struct is_complex<complex<_Tp>> : std::true_type {};
template <class _Tp> struct scalar_value_type {
  using type = _Tp;
};
template <class _Tp> struct scalar_value_type<complex<_Tp>> : scalar_value_type<_Tp> {};
template <class _Tp>
inline constexpr bool is_reduced_floating_point_v =
    std::is_same_v<_Tp, Half> || std::is_same_v<_Tp, BFloat16>;
template <class _To, class _From> C10_HOST_DEVICE _To convert(_From __value) {
  return static_cast<_To>(__value);
}
template <class _Tp> C10_HOST_DEVICE _Tp load(const _Tp *__address) { return *__address; }
template <class _Tp> C10_HOST_DEVICE _Tp load(const void *__address) {
  return *static_cast<const _Tp *>(__address);
}
} // namespace c10

namespace std {
template <class _Tp> C10_HOST_DEVICE _Tp abs(const c10::complex<_Tp> &);
template <class _Tp> C10_HOST_DEVICE _Tp arg(const c10::complex<_Tp> &);
template <class _Tp> C10_HOST_DEVICE _Tp norm(const c10::complex<_Tp> &);
template <class _Tp> C10_HOST_DEVICE _Tp real(const c10::complex<_Tp> &);
template <class _Tp> C10_HOST_DEVICE _Tp imag(const c10::complex<_Tp> &);
template <class _Tp> C10_HOST_DEVICE c10::complex<_Tp> conj(const c10::complex<_Tp> &);
template <class _Tp> C10_HOST_DEVICE c10::complex<_Tp> exp(const c10::complex<_Tp> &);
template <class _Tp> C10_HOST_DEVICE c10::complex<_Tp> log(const c10::complex<_Tp> &);
template <class _Tp> C10_HOST_DEVICE c10::complex<_Tp> sqrt(const c10::complex<_Tp> &);
} // namespace std

namespace at {
template <class _Tp> struct OpMathType {
  using type = std::conditional_t<std::is_class_v<_Tp>, float, _Tp>;
};
template <class _Tp> struct OpMathType<complex<_Tp>> {
  using type = complex<typename OpMathType<_Tp>::type>;
};
template <class _Tp> using opmath_type = typename OpMathType<_Tp>::type;

// The host accumulates float in double, and both sides accumulate integers in 64 bits.
template <class _Tp, bool _OnGpu> struct AccumulateType {
  using type = std::conditional_t<
      std::is_integral_v<_Tp> && !std::is_same_v<_Tp, bool>, int64_t,
      std::conditional_t<!_OnGpu && std::is_same_v<_Tp, float>, double, opmath_type<_Tp>>>;
};
template <class _Tp, bool _OnGpu> struct AccumulateType<complex<_Tp>, _OnGpu> {
  using type = complex<typename AccumulateType<_Tp, _OnGpu>::type>;
};
template <class _Tp, bool _OnGpu> using acc_type = typename AccumulateType<_Tp, _OnGpu>::type;

template <class _Tp> struct numeric_limits {
  C10_HOST_DEVICE static _Tp lowest() { return std::numeric_limits<_Tp>::lowest(); }
  C10_HOST_DEVICE static _Tp max() { return std::numeric_limits<_Tp>::max(); }
  C10_HOST_DEVICE static _Tp lower_bound(), upper_bound();
};
template <class _Tp> C10_HOST_DEVICE bool _isnan(_Tp);
template <class _Tp> C10_HOST_DEVICE bool _isinf(_Tp);
template <class _Tp> C10_HOST_DEVICE _Tp ceil_div(_Tp __a, _Tp __b) {
  return (__a + __b - 1) / __b;
}
template <class _Tp> C10_HOST_DEVICE _Tp round_up(_Tp __a, _Tp __b) {
  return ceil_div(__a, __b) * __b;
}
} // namespace at
