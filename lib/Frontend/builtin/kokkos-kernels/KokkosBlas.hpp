// The dense routines of Kokkos Kernels that the host calls, as the views that each reads and
// writes.
#pragma once
#pragma clang system_header
#include <Kokkos_Core.hpp>

namespace KokkosBlas {
using Kokkos::__model::Operand;
template <class _Tp> Operand __in(const _Tp &operand) {
  if constexpr (Kokkos::is_view_v<_Tp>)
    return Kokkos::__operand(operand, Kokkos::__model::reads);
  else
    return {};
}
template <class _View> Operand __out(const _View &view) {
  return Kokkos::__operand(view, Kokkos::__model::writes);
}
/// An output whose old values are multiplied by `factor`. With a factor of 0 they are not read.
template <class _View, class _Factor> Operand __scaled(const _View &view, const _Factor &factor) {
  if constexpr (std::is_arithmetic_v<_Factor>)
    if (factor == 0) return __out(view);
  return Kokkos::__operand(view, Kokkos::__model::updates);
}

template <Kokkos::__model::Processor _Processor, class... _Operands>
void __run(const Kokkos::__ExecutionSpace<_Processor> &space, bool blocks, const char *name,
           _Operands... operands) {
  const Operand all[] = {operands...};
  Kokkos::__model::routine(space.__stream, blocks || _Processor != Kokkos::__model::device, name,
                           all, sizeof...(operands));
}

#define __KOKKOS_LIST(...) __VA_ARGS__
#define __KOKKOS_IN_SPACE \
  class _Space, std::enable_if_t<Kokkos::is_execution_space_v<_Space>, int> = 0
/// With an instance and without. `_Y` is the type of a view, and gives the default instance.
#define __KOKKOS_ROUTINE(name, types, parameters, blocks, ...) \
  template <__KOKKOS_LIST types, class _Y, __KOKKOS_IN_SPACE> \
  void name(const _Space &space, __KOKKOS_LIST parameters) { \
    KokkosBlas::__run(space, blocks, #name, __VA_ARGS__); \
  } \
  template <__KOKKOS_LIST types, class _Y, class = typename _Y::array_layout> \
  void name(__KOKKOS_LIST parameters) { \
    KokkosBlas::__run(typename _Y::execution_space(), blocks, #name, __VA_ARGS__); \
  }

__KOKKOS_ROUTINE(abs, (class _X), (const _Y &y, const _X &x), false, __in(x), __out(y))
__KOKKOS_ROUTINE(reciprocal, (class _X), (const _Y &y, const _X &x), false, __in(x), __out(y))
__KOKKOS_ROUTINE(fill, (class _A), (const _Y &y, const _A &), false, __out(y))
__KOKKOS_ROUTINE(scal, (class _A, class _X), (const _Y &y, const _A &a, const _X &x), false,
                 __in(a), __in(x), __out(y))
__KOKKOS_ROUTINE(axpy, (class _A, class _X), (const _A &a, const _X &x, const _Y &y), false,
                 __in(a), __in(x), __scaled(y, 1))
__KOKKOS_ROUTINE(axpby, (class _A, class _X, class _B),
                 (const _A &a, const _X &x, const _B &b, const _Y &y), false, __in(a), __in(x),
                 __in(b), __scaled(y, b))
__KOKKOS_ROUTINE(update, (class _A, class _X, class _B, class _W, class _C),
                 (const _A &, const _X &x, const _B &, const _W &w, const _C &c, const _Y &y),
                 false, __in(x), __in(w), __scaled(y, c))
__KOKKOS_ROUTINE(mult, (class _C, class _A, class _W, class _X),
                 (const _C &c, const _Y &y, const _A &, const _W &w, const _X &x), false, __in(w),
                 __in(x), __scaled(y, c))
__KOKKOS_ROUTINE(gemv, (class _A, class _M, class _X, class _B),
                 (const char *, const _A &, const _M &m, const _X &x, const _B &b, const _Y &y),
                 false, __in(m), __in(x), __scaled(y, b))
__KOKKOS_ROUTINE(gemm, (class _A, class _M, class _X, class _B),
                 (const char *, const char *, const _A &, const _M &m, const _X &x, const _B &b,
                  const _Y &y),
                 false, __in(m), __in(x), __scaled(y, b))

/// A result is there when the call returns, unless it goes to a view that the device can reach.
template <class _View>
constexpr bool __is_on_host = _View::memory_space::__memory == Kokkos::__model::host_memory;

#define __KOKKOS_REDUCTION(name, Result, parameters, ...) \
  template <class _Y, class _X = _Y, __KOKKOS_IN_SPACE> \
  Result name(const _Space &space, __KOKKOS_LIST parameters) { \
    KokkosBlas::__run(space, true, #name, __VA_ARGS__); \
    return Kokkos::__unknown<Result>(); \
  } \
  template <class _Y, class _X = _Y, class = typename _Y::array_layout> \
  Result name(__KOKKOS_LIST parameters) { \
    KokkosBlas::__run(typename _Y::execution_space(), true, #name, __VA_ARGS__); \
    return Kokkos::__unknown<Result>(); \
  } \
  template <class _R, class _Y, class _X = _Y, __KOKKOS_IN_SPACE, \
            std::enable_if_t<Kokkos::is_view_v<_R>, int> = 0> \
  void name(const _Space &space, const _R &result, __KOKKOS_LIST parameters) { \
    KokkosBlas::__run(space, __is_on_host<_R>, #name, __VA_ARGS__, __out(result)); \
  } \
  template <class _R, class _Y, class _X = _Y, std::enable_if_t<Kokkos::is_view_v<_R>, int> = 0> \
  void name(const _R &result, __KOKKOS_LIST parameters) { \
    KokkosBlas::__run(typename _Y::execution_space(), __is_on_host<_R>, #name, __VA_ARGS__, \
                      __out(result)); \
  }

template <class _Tp> struct __Magnitude {
  using type = _Tp;
};
template <class _Tp> struct __Magnitude<Kokkos::complex<_Tp>> : __Magnitude<_Tp> {};
template <class _View>
using __norm = typename __Magnitude<typename _View::non_const_value_type>::type;

__KOKKOS_REDUCTION(dot, typename _Y::non_const_value_type, (const _Y &y, const _X &x), __in(y),
                   __in(x))
__KOKKOS_REDUCTION(sum, typename _Y::non_const_value_type, (const _Y &y), __in(y))
__KOKKOS_REDUCTION(iamax, size_t, (const _Y &y), __in(y))
__KOKKOS_REDUCTION(nrm1, __norm<_Y>, (const _Y &y), __in(y))
__KOKKOS_REDUCTION(nrm2, __norm<_Y>, (const _Y &y), __in(y))
__KOKKOS_REDUCTION(nrm2_squared, __norm<_Y>, (const _Y &y), __in(y))
__KOKKOS_REDUCTION(nrminf, __norm<_Y>, (const _Y &y), __in(y))
} // namespace KokkosBlas
