// Half-precision numbers, vec and marray.
#pragma once
#include "pointers.hpp"

#define __SYCL_VECTOR_TEST(name, result, op) \
  friend result operator op(const name &, const name &), operator op(const name &, const T &), \
                                                         operator op(const T &, const name &);
#define __SYCL_VECTOR_OPERATOR(name, op) \
  __SYCL_VECTOR_TEST(name, name, op) \
  friend name &operator op## = (name &, const name &), &operator op## = (name &, const T &);
// clang-format off
#define __SYCL_VECTOR(name) \
public: \
  using value_type = T; \
  name() = default; \
  explicit constexpr name(const T &x) : m_Data{} { for (T &each : m_Data) each = x; } \
  template <class... Args, __SYCL_IF(N > 1 && sizeof...(Args) == N)> \
  constexpr name(const Args &...args) : m_Data{static_cast<T>(args)...} {} \
  template <class... Args, __SYCL_IF(sizeof...(Args) > 1 && sizeof...(Args) < N)> \
  name(const Args &...); \
  name &operator=(const T &); \
  T &operator[](int); \
  const T &operator[](int) const; \
  static constexpr size_t size() { return N; } \
  __SYCL_VECTOR_OPERATOR(name, +) __SYCL_VECTOR_OPERATOR(name, -) __SYCL_VECTOR_OPERATOR(name, *) \
  __SYCL_VECTOR_OPERATOR(name, /) __SYCL_VECTOR_OPERATOR(name, %) __SYCL_VECTOR_OPERATOR(name, &) \
  __SYCL_VECTOR_OPERATOR(name, |) __SYCL_VECTOR_OPERATOR(name, ^) __SYCL_VECTOR_OPERATOR(name, <<) \
  __SYCL_VECTOR_OPERATOR(name, >>) __SYCL_VECTOR_TEST(name, truth, ==) \
  __SYCL_VECTOR_TEST(name, truth, !=) __SYCL_VECTOR_TEST(name, truth, <) \
  __SYCL_VECTOR_TEST(name, truth, >) __SYCL_VECTOR_TEST(name, truth, <=) \
  __SYCL_VECTOR_TEST(name, truth, >=) __SYCL_VECTOR_TEST(name, truth, &&) \
  __SYCL_VECTOR_TEST(name, truth, ||) \
  friend name operator-(const name &), operator+(const name &), operator~(const name &), \
      &operator++(name &), &operator--(name &)
// clang-format on
#define __SYCL_LANES(a, b, c, d) \
  T &a(), &b(), &c(), &d(); \
  const T &a() const, &b() const, &c() const, &d() const
#define __SYCL_HALF_OPERATOR(op) \
  half &operator op## = (const half &); \
  friend half operator op(half, half); \
  template <class T> friend mixed<T> operator op(half, T); \
  template <class T> friend mixed<T> operator op(T, half)

namespace sycl {
namespace detail::half_impl {
class half {
  uint16_t Data;
  template <class T>
  using mixed =
      std::enable_if_t<std::is_arithmetic_v<T>, std::conditional_t<std::is_integral_v<T>, half, T>>;

public:
  half() = default;
  half(float);
  operator float() const;
  half operator-() const;
  __SYCL_HALF_OPERATOR(+);
  __SYCL_HALF_OPERATOR(-);
  __SYCL_HALF_OPERATOR(*);
  __SYCL_HALF_OPERATOR(/);
};
} // namespace detail::half_impl
using half = detail::half_impl::half;
namespace ext::oneapi {
class bfloat16 {
  uint16_t value;

public:
  bfloat16() = default;
  bfloat16(float);
  operator float() const;
  bfloat16 &operator+=(float), &operator-=(float), &operator*=(float), &operator/=(float);
};
} // namespace ext::oneapi

enum class rounding_mode { automatic, rte, rtz, rtp, rtn };
struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3, r = 0, g = 1, b = 2, a = 3, s0 = 0, s1 = 1,
                       s2 = 2, s3 = 3;
};

template <class T, int N> class vec {
  static constexpr int Stored = N == 3 ? 4 : N;
  alignas(sizeof(T) * Stored < 64 ? sizeof(T) * Stored : 64) T m_Data[Stored];
  using truth = vec<
      std::conditional_t<sizeof(T) == 1, int8_t,
                         std::conditional_t<sizeof(T) == 2, int16_t,
                                            std::conditional_t<sizeof(T) == 4, int32_t, int64_t>>>,
      N>;
  __SYCL_VECTOR(vec);
  using element_type = T;
  operator std::conditional_t<N == 1, T, detail::not_a_number>() const;
  __SYCL_LANES(x, y, z, w);
  __SYCL_LANES(r, g, b, a);
  __SYCL_LANES(s0, s1, s2, s3);
  __SYCL_LANES(s4, s5, s6, s7);
  __SYCL_LANES(s8, s9, sA, sB);
  __SYCL_LANES(sC, sD, sE, sF);
  vec<T, (N + 1) / 2> &lo() const, &hi() const, &odd() const, &even() const;
  vec<T, 2> &xy() const, &xz() const, &yx() const, &yz() const, &zw() const;
  vec<T, 3> &xyz() const, &yzx() const, &zxy() const, &zyx() const, &rgb() const, &bgr() const;
  vec<T, 4> &xyzw() const, &wzyx() const, &xxxx() const, &yyyy() const, &zzzz() const,
      &wwww() const, &rgba() const, &bgra() const, &argb() const, &abgr() const;
  template <int... Lanes> vec<T, sizeof...(Lanes)> &swizzle() const;
  template <class U, rounding_mode = rounding_mode::automatic> vec<U, N> convert() const;
  template <class U> U as() const;
  template <class Pointer> void load(size_t offset, Pointer);
  template <class Pointer> void store(size_t offset, Pointer) const;
  static constexpr size_t byte_size() { return sizeof(T) * Stored; }
  static constexpr size_t get_count() { return N; }
};
template <class T, class... Rest> vec(T, Rest...) -> vec<T, sizeof...(Rest) + 1>;

template <class T, size_t N> class marray {
  T m_Data[N];
  using truth = marray<bool, N>;
  __SYCL_VECTOR(marray);
  T *begin(), *end();
  const T *begin() const, *end() const;
};

using uchar = unsigned char;
using schar = signed char;
using ushort = unsigned short;
using uint = unsigned;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;
using byte = uint8_t;
#define __SYCL_WIDTH(name, type, n) \
  using name##n = vec<type, n>; \
  using cl_##name##n = vec<type, n>; \
  using m##name##n = marray<type, n>
#define __SYCL_WIDTHS(name, type) \
  using cl_##name = type; \
  __SYCL_WIDTH(name, type, 2); \
  __SYCL_WIDTH(name, type, 3); \
  __SYCL_WIDTH(name, type, 4); \
  __SYCL_WIDTH(name, type, 8); \
  __SYCL_WIDTH(name, type, 16);
__SYCL_WIDTHS(char, int8_t)
__SYCL_WIDTHS(uchar, uint8_t)
__SYCL_WIDTHS(short, int16_t)
__SYCL_WIDTHS(ushort, uint16_t)
__SYCL_WIDTHS(int, int32_t)
__SYCL_WIDTHS(uint, uint32_t)
__SYCL_WIDTHS(long, int64_t)
__SYCL_WIDTHS(ulong, uint64_t)
__SYCL_WIDTHS(half, half)
__SYCL_WIDTHS(float, float)
__SYCL_WIDTHS(double, double)
} // namespace sycl
