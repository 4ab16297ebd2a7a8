// The built-in functions. One template serves scalars and vectors.
#pragma once
#include "vectors.hpp"

#define __SYCL_UNARY(name) template <class T> T name(T);
#define __SYCL_BINARY(name) template <class T, class U> detail::wider<T, U> name(T, U);
#define __SYCL_TERNARY(name) template <class T, class U, class V> detail::wider<T, U> name(T, U, V);
#define __SYCL_MIXED(name) template <class T, class U> T name(T, U);
#define __SYCL_TEST(name) \
  template <class T, class... U> typename detail::lanes<T>::truth name(T, U...);
#define __SYCL_MEASURE(name) \
  template <class T, class... U> typename detail::lanes<T>::type name(T, U...);

namespace sycl {
namespace detail {
template <class T, class U>
using wider =
    std::conditional_t<std::is_same_v<T, U>, T, decltype(std::declval<T>() + std::declval<U>())>;
template <class T> struct lanes {
  using type = T;
  using truth = bool;
};
template <class T, int N> struct lanes<vec<T, N>> {
  using type = T;
  using truth = vec<int, N>;
};
template <class T, size_t N> struct lanes<marray<T, N>> {
  using type = T;
  using truth = marray<bool, N>;
};
} // namespace detail

template <class To, class From> constexpr To bit_cast(const From &from) {
  return __builtin_bit_cast(To, from);
}
template <class T> int ilogb(T);
template <class T> bool any(T);
template <class T> bool all(T);

// clang-format off
__SYCL_UNARY(abs) __SYCL_UNARY(acos) __SYCL_UNARY(acosh) __SYCL_UNARY(acospi) __SYCL_UNARY(asin)
__SYCL_UNARY(asinh) __SYCL_UNARY(asinpi) __SYCL_UNARY(atan) __SYCL_UNARY(atanh) __SYCL_UNARY(atanpi)
__SYCL_UNARY(cbrt) __SYCL_UNARY(ceil) __SYCL_UNARY(clz) __SYCL_UNARY(cos) __SYCL_UNARY(cosh)
__SYCL_UNARY(cospi) __SYCL_UNARY(ctz) __SYCL_UNARY(degrees) __SYCL_UNARY(erf) __SYCL_UNARY(erfc)
__SYCL_UNARY(exp) __SYCL_UNARY(exp10) __SYCL_UNARY(exp2) __SYCL_UNARY(expm1) __SYCL_UNARY(fabs)
__SYCL_UNARY(fast_normalize) __SYCL_UNARY(floor) __SYCL_UNARY(lgamma) __SYCL_UNARY(log)
__SYCL_UNARY(log10) __SYCL_UNARY(log1p) __SYCL_UNARY(log2) __SYCL_UNARY(logb)
__SYCL_UNARY(normalize) __SYCL_UNARY(popcount) __SYCL_UNARY(radians) __SYCL_UNARY(rint)
__SYCL_UNARY(round) __SYCL_UNARY(rsqrt) __SYCL_UNARY(sign) __SYCL_UNARY(sin) __SYCL_UNARY(sinh)
__SYCL_UNARY(sinpi) __SYCL_UNARY(sqrt) __SYCL_UNARY(tan) __SYCL_UNARY(tanh) __SYCL_UNARY(tanpi)
__SYCL_UNARY(tgamma) __SYCL_UNARY(trunc)
__SYCL_BINARY(abs_diff) __SYCL_BINARY(add_sat) __SYCL_BINARY(atan2) __SYCL_BINARY(atan2pi)
__SYCL_BINARY(copysign) __SYCL_BINARY(cross) __SYCL_BINARY(fdim) __SYCL_BINARY(fmax)
__SYCL_BINARY(fmin) __SYCL_BINARY(fmod) __SYCL_BINARY(hadd) __SYCL_BINARY(hypot) __SYCL_BINARY(max)
__SYCL_BINARY(maxmag) __SYCL_BINARY(min) __SYCL_BINARY(minmag) __SYCL_BINARY(mul24)
__SYCL_BINARY(mul_hi) __SYCL_BINARY(nextafter) __SYCL_BINARY(pow) __SYCL_BINARY(powr)
__SYCL_BINARY(remainder) __SYCL_BINARY(rhadd) __SYCL_BINARY(rotate) __SYCL_BINARY(step)
__SYCL_BINARY(sub_sat)
__SYCL_TERNARY(bitselect) __SYCL_TERNARY(clamp) __SYCL_TERNARY(fma) __SYCL_TERNARY(mad)
__SYCL_TERNARY(mad24) __SYCL_TERNARY(mad_hi) __SYCL_TERNARY(mad_sat) __SYCL_TERNARY(mix)
__SYCL_TERNARY(remquo) __SYCL_TERNARY(select) __SYCL_TERNARY(smoothstep)
__SYCL_MIXED(fract) __SYCL_MIXED(frexp) __SYCL_MIXED(ldexp) __SYCL_MIXED(lgamma_r)
__SYCL_MIXED(modf) __SYCL_MIXED(pown) __SYCL_MIXED(rootn) __SYCL_MIXED(sincos)
__SYCL_TEST(isequal) __SYCL_TEST(isfinite) __SYCL_TEST(isgreater) __SYCL_TEST(isgreaterequal)
__SYCL_TEST(isinf) __SYCL_TEST(isless) __SYCL_TEST(islessequal) __SYCL_TEST(isnan)
__SYCL_TEST(isnormal) __SYCL_TEST(isnotequal) __SYCL_TEST(isordered) __SYCL_TEST(isunordered)
__SYCL_TEST(signbit)
__SYCL_MEASURE(distance) __SYCL_MEASURE(dot) __SYCL_MEASURE(fast_distance)
__SYCL_MEASURE(fast_length) __SYCL_MEASURE(length)
namespace native {
__SYCL_UNARY(cos) __SYCL_UNARY(exp) __SYCL_UNARY(exp2) __SYCL_UNARY(exp10) __SYCL_UNARY(log)
__SYCL_UNARY(log2) __SYCL_UNARY(log10) __SYCL_UNARY(recip) __SYCL_UNARY(rsqrt) __SYCL_UNARY(sin)
__SYCL_UNARY(sqrt) __SYCL_UNARY(tan)
__SYCL_BINARY(divide) __SYCL_BINARY(powr)
}
namespace half_precision {
using namespace native;
}
// clang-format on
} // namespace sycl
