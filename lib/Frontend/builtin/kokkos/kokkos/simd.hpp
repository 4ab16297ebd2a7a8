// On a GPU a SIMD value has one lane.
#pragma once
namespace Kokkos::Experimental {
struct element_aligned_tag {};
constexpr element_aligned_tag simd_flag_default, simd_flag_aligned;

template <class _Tp> struct simd {
  using value_type = _Tp;
  _Tp __lane;

  simd() = default;
  simd(_Tp value) : __lane(value) {}
  simd(const _Tp *from, element_aligned_tag) : __lane(*from) {}
  static constexpr size_t size() { return 1; }
  _Tp operator[](size_t) const { return __lane; }
  void copy_from(const _Tp *from, element_aligned_tag) { __lane = *from; }
  void copy_to(_Tp *to, element_aligned_tag) const { *to = __lane; }
  simd operator-() const { return -__lane; }
#define __KOKKOS_LANEWISE(op) \
  friend simd operator op(simd a, simd b) { return a.__lane op b.__lane; } \
  simd &operator op## = (simd other) { return *this = *this op other; }
  __KOKKOS_LANEWISE(+)
  __KOKKOS_LANEWISE(-)
  __KOKKOS_LANEWISE(*)
  __KOKKOS_LANEWISE(/)
};
template <class _Tp> using native_simd = simd<_Tp>;
} // namespace Kokkos::Experimental
