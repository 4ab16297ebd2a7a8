// Start-up, small types, mathematics and atomics.
#pragma once
namespace Kokkos {
using std::abs, std::acos, std::acosh, std::asin, std::asinh, std::atan, std::atan2, std::atanh,
    std::cbrt, std::ceil, std::clamp, std::complex, std::conj, std::copysign, std::cos, std::cosh,
    std::erf, std::erfc, std::exp, std::exp2, std::expm1, std::fabs, std::fdim, std::floor,
    std::fma, std::fmax, std::fmin, std::fmod, std::hypot, std::imag, std::isfinite, std::isinf,
    std::isnan, std::lgamma, std::log, std::log10, std::log1p, std::log2, std::make_pair, std::max,
    std::min, std::nearbyint, std::pair, std::polar, std::pow, std::printf, std::real,
    std::remainder, std::round, std::signbit, std::sin, std::sinh, std::sqrt, std::tan, std::tanh,
    std::tgamma, std::trunc;
template <class _Tp> _Tp rsqrt(_Tp);
template <class _Tp> _Tp __unknown() {
  _Tp value;
  __model::lose(value);
  return value;
}
template <class _Tp> void kokkos_swap(_Tp &a, _Tp &b) {
  _Tp held = a;
  a = b;
  b = held;
}
namespace numbers {
template <class _Tp> constexpr _Tp pi_v = 3.141592653589793238L;
template <class _Tp> constexpr _Tp e_v = 2.718281828459045235L;
template <class _Tp> constexpr _Tp sqrt2_v = 1.414213562373095049L;
constexpr double pi = pi_v<double>, e = e_v<double>, sqrt2 = sqrt2_v<double>;
} // namespace numbers
namespace Experimental {
#define __KOKKOS_LIMIT(name, member) \
  template <class _Tp> constexpr _Tp name##_v = std::numeric_limits<_Tp>::member(); \
  template <class _Tp> struct name { \
    static constexpr _Tp value = name##_v<_Tp>; \
  }
__KOKKOS_LIMIT(epsilon, epsilon);
__KOKKOS_LIMIT(infinity, infinity);
__KOKKOS_LIMIT(finite_max, max);
__KOKKOS_LIMIT(finite_min, lowest);
__KOKKOS_LIMIT(norm_min, min);
__KOKKOS_LIMIT(quiet_NaN, quiet_NaN);
using half_t = float;
using bhalf_t = float;
} // namespace Experimental

template <class _Tp, size_t _Size> struct Array {
  _Tp __items[_Size ? _Size : 1];

  using value_type = _Tp;
  static constexpr size_t size() { return _Size; }
  template <class _Index> constexpr _Tp &operator[](_Index at) { return __items[at]; }
  template <class _Index> constexpr const _Tp &operator[](_Index at) const { return __items[at]; }
  constexpr _Tp *data() { return __items; }
  constexpr const _Tp *data() const { return __items; }
};
template <class _Tp, class... _Rest> Array(_Tp, _Rest...) -> Array<_Tp, 1 + sizeof...(_Rest)>;

struct InitArguments {
  int num_threads = -1, num_numa = -1, device_id = -1, ndevices = -1, skip_device = -1;
  bool disable_warnings = false;
};
struct InitializationSettings {
  InitializationSettings &set_num_threads(int), &set_device_id(int), &set_disable_warnings(bool),
      &set_print_configuration(bool), &set_map_device_id_by(const std::string &);
};
template <class... _Args> void initialize(_Args &&...) {}
inline void finalize() { __model::fence_all(); }
template <class... _Label> void fence(const _Label &...) { __model::fence_all(); }
struct ScopeGuard {
  template <class... _Args> ScopeGuard(_Args &&...) {}
  ~ScopeGuard() { finalize(); }
};
bool is_initialized(), is_finalized();
int device_id(), num_devices(), num_threads();
inline void print_configuration(std::ostream &, bool = false) {}
[[noreturn]] void abort(const char *);

class Timer {
public:
  void reset() {}
  double seconds() const;
};
namespace Impl {
using Kokkos::Timer;
}
namespace Profiling {
template <class _Label> void pushRegion(const _Label &) {}
inline void popRegion() {}
struct ScopedRegion {
  template <class _Label> ScopedRegion(const _Label &) {}
};
} // namespace Profiling

template <class _Tp> using __plain = std::remove_cv_t<std::remove_reference_t<_Tp>>;
#define __KOKKOS_ATOMIC(name) \
  template <class _Tp> void atomic_##name(_Tp *, __plain<_Tp>); \
  template <class _Tp> __plain<_Tp> atomic_fetch_##name(_Tp *, __plain<_Tp>); \
  template <class _Tp> __plain<_Tp> atomic_##name##_fetch(_Tp *, __plain<_Tp>)
__KOKKOS_ATOMIC(add);
__KOKKOS_ATOMIC(sub);
__KOKKOS_ATOMIC(mul);
__KOKKOS_ATOMIC(div);
__KOKKOS_ATOMIC(mod);
__KOKKOS_ATOMIC(min);
__KOKKOS_ATOMIC(max);
__KOKKOS_ATOMIC(and);
__KOKKOS_ATOMIC(or);
__KOKKOS_ATOMIC(xor);
#define __KOKKOS_ATOMIC_STEP(name) \
  template <class _Tp> void atomic_##name(_Tp *); \
  template <class _Tp> __plain<_Tp> atomic_fetch_##name(_Tp *); \
  template <class _Tp> __plain<_Tp> atomic_##name##_fetch(_Tp *)
__KOKKOS_ATOMIC_STEP(inc);
__KOKKOS_ATOMIC_STEP(dec);
template <class _Tp> void atomic_increment(_Tp *);
template <class _Tp> void atomic_decrement(_Tp *);
template <class _Tp> __plain<_Tp> atomic_load(_Tp *);
template <class _Tp> void atomic_store(_Tp *, __plain<_Tp>);
template <class _Tp> void atomic_assign(_Tp *, __plain<_Tp>);
template <class _Tp> __plain<_Tp> atomic_exchange(_Tp *, __plain<_Tp>);
template <class _Tp> __plain<_Tp> atomic_compare_exchange(_Tp *, __plain<_Tp>, __plain<_Tp>);
template <class _Tp> bool atomic_compare_exchange_strong(_Tp *, __plain<_Tp>, __plain<_Tp>);
void memory_fence(), load_fence(), store_fence();

/// An element of a view with the Atomic trait.
template <class _Tp> struct __AtomicElement {
  _Tp *__at;

  __AtomicElement(_Tp &element) : __at(&element) {}
  operator __plain<_Tp>() const { return atomic_load(__at); }
  __plain<_Tp> operator=(__plain<_Tp> value) const { return atomic_store(__at, value), value; }
  __plain<_Tp> operator=(const __AtomicElement &other) const { return *this = __plain<_Tp>(other); }
#define __KOKKOS_UPDATE(op, name) \
  __plain<_Tp> operator op(__plain<_Tp> value) const { return atomic_##name##_fetch(__at, value); }
  __KOKKOS_UPDATE(+=, add)
  __KOKKOS_UPDATE(-=, sub)
  __KOKKOS_UPDATE(*=, mul)
  __KOKKOS_UPDATE(/=, div)
  __KOKKOS_UPDATE(%=, mod)
  __KOKKOS_UPDATE(&=, and)
  __KOKKOS_UPDATE(|=, or)
  __KOKKOS_UPDATE(^=, xor)
  __plain<_Tp> operator++() const { return atomic_inc_fetch(__at); }
  __plain<_Tp> operator++(int) const { return atomic_fetch_inc(__at); }
  __plain<_Tp> operator--() const { return atomic_dec_fetch(__at); }
  __plain<_Tp> operator--(int) const { return atomic_fetch_dec(__at); }
  void update(__plain<_Tp> value) const { atomic_add(__at, value); }
};
} // namespace Kokkos
