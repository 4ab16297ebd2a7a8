// parallel_for, parallel_reduce and parallel_scan, from the host.
#pragma once
namespace Kokkos {
template <class _Fn, class = void> struct __SpaceOf {
  using type = Cuda;
};
template <class _Fn> struct __SpaceOf<_Fn, std::void_t<typename _Fn::execution_space>> {
  using type = typename _Fn::execution_space;
};
/// A count stands for a range in the functor's space.
template <class _Fn, class _Policy> auto __policy_for(const _Policy &policy) {
  if constexpr (std::is_convertible_v<_Policy, long>)
    return RangePolicy<typename __SpaceOf<_Fn>::type>(0, policy);
  else
    return policy;
}

template <class _Policy, class _Fn, int... _Axis, class... _Rest>
void __call(const _Fn &functor, std::integer_sequence<int, _Axis...>, _Rest &&...rest) {
  using _Tag = typename _Policy::work_tag;
  if constexpr (_Policy::__rank == 0 && std::is_void_v<_Tag>)
    functor(typename _Policy::member_type(), rest...);
  else if constexpr (_Policy::__rank == 0)
    functor(_Tag(), typename _Policy::member_type(), rest...);
  else if constexpr (std::is_void_v<_Tag>)
    functor(__model::index(_Axis)..., rest...);
  else
    functor(_Tag(), __model::index(_Axis)..., rest...);
}
/// Calls the functor for this work-item.
template <class _Policy, class _Fn, class... _Rest>
void __call(const _Fn &functor, _Rest &...rest) {
  __call<_Policy>(functor, std::make_integer_sequence<int, _Policy::__rank>(), rest...);
}

template <class _Policy, class _Fn, class _Body>
void __launch(const _Policy &policy, const _Fn &functor, const _Body &body) {
  constexpr __model::Processor processor = _Policy::execution_space::__processor;
  if constexpr (_Policy::__rank == 0)
    __model::launch_teams(processor, policy.__space.__stream, functor, body, policy.__league,
                          policy.__team, policy.__lanes);
  else
    __model::launch(processor, policy.__space.__stream, functor, body, _Policy::__rank,
                    policy.__begin, policy.__end);
}

template <class _Policy, class _Result>
void __deliver(const _Policy &policy, _Result &result, size_t count = 1) {
  bool blocks = !is_view_v<_Result> || _Policy::execution_space::__processor != __model::device;
  if constexpr (std::is_base_of_v<__Reducer<__value_of<_Result>, HostSpace>, __plain<_Result>> ||
                std::is_base_of_v<__Reducer<__value_of<_Result>, CudaSpace>, __plain<_Result>> ||
                std::is_base_of_v<__Reducer<__value_of<_Result>, Cuda>, __plain<_Result>>)
    blocks = result.references_scalar();
  __model::deliver(policy.__space.__stream, __place_of(result), count * sizeof(__value_of<_Result>),
                   blocks);
}

template <class _Policy, class _Fn> void __for(const _Policy &policy, const _Fn &functor) {
  __launch(policy, functor, [](const _Fn &own) { __call<_Policy>(own); });
}

template <class _Fn, class = void> constexpr bool __reduces_array = false;
template <class _Fn>
constexpr bool __reduces_array<_Fn, std::void_t<typename _Fn::value_type>> =
    std::is_array_v<typename _Fn::value_type>;

template <class _Policy, class _Fn, class... _Values>
void __accumulate(const _Fn &functor, _Values... values) {
  (__model::lose(values), ...);
  __call<_Policy>(functor, values...);
}
template <class _Policy, class _Fn, class... _Results>
void __reduce(const _Policy &policy, const _Fn &functor, _Results &...results) {
  __launch(policy, functor, [](const _Fn &own) {
    if constexpr (__reduces_array<_Fn>) {
      auto *values = static_cast<std::decay_t<typename _Fn::value_type>>(__model::private_array());
      __call<_Policy>(own, values);
    } else if constexpr (sizeof...(_Results) == 0) {
      __accumulate<_Policy>(own, typename _Fn::value_type());
    } else {
      __accumulate<_Policy>(own, __value_of<_Results>()...);
    }
  });
  if constexpr (__reduces_array<_Fn>)
    (__deliver(policy, results, functor.value_count), ...);
  else
    (__deliver(policy, results), ...);
}

// The first pass finds what the work-item contributes, and the second is the final one.
template <class _Policy, class _Fn, class... _Total>
void __scan(const _Policy &policy, const _Fn &functor, _Total &...total) {
  __launch(policy, functor, [](const _Fn &own) {
    typename __ScanValue<typename _Policy::work_tag, _Fn, _Total...>::type value{};
    bool is_final = false;
    __call<_Policy>(own, value, is_final);
    __model::prefix(value);
    is_final = true;
    __call<_Policy>(own, value, is_final);
  });
  (__deliver(policy, total), ...);
}

template <class _Tp> constexpr bool __is_nested = false;
template <bool _OverThreads, bool _OverLanes>
constexpr bool __is_nested<__NestedRange<_OverThreads, _OverLanes>> = true;

#define __KOKKOS_PATTERN(name, how) \
  template <class _Policy, class _Fn, class... _Results, \
            class = std::enable_if_t<!__is_label<_Policy> && !__is_nested<_Policy>>> \
  void name(const _Policy &policy, const _Fn &functor, _Results &&...results) { \
    if constexpr ((__is_label<__plain<_Results>> || ...)) \
      how(__policy_for<_Fn>(policy), functor); \
    else \
      how(__policy_for<_Fn>(policy), functor, results...); \
  } \
  template <class _Label, class _Policy, class _Fn, class... _Results> \
  std::enable_if_t<__is_label<_Label>> name(const _Label &, const _Policy &policy, \
                                            const _Fn &functor, _Results &&...results) { \
    how(__policy_for<_Fn>(policy), functor, results...); \
  }
__KOKKOS_PATTERN(parallel_for, __for)
__KOKKOS_PATTERN(parallel_reduce, __reduce)
__KOKKOS_PATTERN(parallel_scan, __scan)
} // namespace Kokkos
