// Pools of random number generators. A generator is its work-item's own until it is given back.
#pragma once
namespace Kokkos {
template <class _Space> struct Random_XorShift64 {
  static constexpr unsigned MAX_URAND = 0xffffffffU;
  static constexpr uint64_t MAX_URAND64 = ~uint64_t(0) - 1;
  static constexpr int MAX_RAND = MAX_URAND / 2;

#define __KOKKOS_DRAW(type, name) \
  template <class... _Bounds> type name(_Bounds...) { return __unknown<type>(); }
  __KOKKOS_DRAW(uint32_t, urand)
  __KOKKOS_DRAW(uint64_t, urand64)
  __KOKKOS_DRAW(int, rand)
  __KOKKOS_DRAW(int64_t, rand64)
  __KOKKOS_DRAW(float, frand)
  __KOKKOS_DRAW(double, drand)
  __KOKKOS_DRAW(double, normal)
};
template <class _Space = Cuda> struct Random_XorShift64_Pool {
  using generator_type = Random_XorShift64<_Space>;
  using device_type = typename _Space::device_type;

  template <class... _Seed> Random_XorShift64_Pool(_Seed...) {}
  void init(uint64_t, int) {}
  template <class... _Index> generator_type get_state(_Index...) const { return {}; }
  void free_state(const generator_type &) const {}
};
template <class _Space> using Random_XorShift1024 = Random_XorShift64<_Space>;
template <class _Space = Cuda> using Random_XorShift1024_Pool = Random_XorShift64_Pool<_Space>;

template <class _Generator, class _Tp> struct rand {
  static _Tp max();
  template <class... _Bounds> static _Tp draw(_Generator &, _Bounds...) { return __unknown<_Tp>(); }
};
template <class... _Args, class _Pool, class... _Bounds>
void fill_random(const View<_Args...> &view, const _Pool &, _Bounds...) {
  deep_copy(view, 1);
}
template <__model::Processor _Processor, class _View, class _Pool, class... _Bounds>
void fill_random(const __ExecutionSpace<_Processor> &space, const _View &view, const _Pool &,
                 _Bounds...) {
  deep_copy(space, view, 1);
}
} // namespace Kokkos
