// The built-in reducers, of which only the result's place matters.
#pragma once
namespace Kokkos {
template <class _Tp> struct reduction_identity {
  static constexpr _Tp sum() { return _Tp(0); }
  static constexpr _Tp prod() { return _Tp(1); }
  static constexpr _Tp min() { return std::numeric_limits<_Tp>::max(); }
  static constexpr _Tp max() { return std::numeric_limits<_Tp>::lowest(); }
  static constexpr _Tp land() { return _Tp(1); }
  static constexpr _Tp lor() { return _Tp(0); }
  static constexpr _Tp band() { return ~_Tp(0); }
  static constexpr _Tp bor() { return _Tp(0); }
};
template <class _Tp, class _Index> struct ValLocScalar {
  _Tp val;
  _Index loc;
};
template <class _Tp> struct MinMaxScalar {
  _Tp min_val, max_val;
};
template <class _Tp, class _Index> struct MinMaxLocScalar {
  _Tp min_val, max_val;
  _Index min_loc, max_loc;
};

template <class _Tp, class _Space> struct __Reducer {
  using reducer = __Reducer;
  using value_type = std::remove_cv_t<_Tp>;
  using result_view_type = View<value_type, _Space>;
  value_type *__result;
  bool __is_scalar;

  __Reducer(value_type &result) : __result(&result), __is_scalar(true) {}
  template <class... _Args>
  __Reducer(const View<_Args...> &result) : __result(result.data()), __is_scalar(false) {}
  value_type &reference() const { return *__result; }
  result_view_type view() const { return result_view_type(__result); }
  bool references_scalar() const { return __is_scalar; }
  void init(value_type &value) const { __model::lose(value); }
  void join(value_type &value, const value_type &) const { __model::lose(value); }
};

#define __KOKKOS_REDUCER(name) \
  template <class _Tp, class _Space = HostSpace> struct name : __Reducer<_Tp, _Space> { \
    using __Reducer<_Tp, _Space>::__Reducer; \
  }; \
  template <class _Tp> name(_Tp &) -> name<_Tp>; \
  template <class _Tp, class... _Rest> name(View<_Tp, _Rest...> &) -> name<_Tp>; \
  template <class _Tp, class... _Rest> name(const View<_Tp, _Rest...> &)->name<_Tp>
__KOKKOS_REDUCER(Sum);
__KOKKOS_REDUCER(Prod);
__KOKKOS_REDUCER(Min);
__KOKKOS_REDUCER(Max);
__KOKKOS_REDUCER(LAnd);
__KOKKOS_REDUCER(LOr);
__KOKKOS_REDUCER(BAnd);
__KOKKOS_REDUCER(BOr);
template <class _Tp, class _Space = HostSpace> using MinMax = __Reducer<MinMaxScalar<_Tp>, _Space>;
template <class _Tp, class _Index, class _Space = HostSpace>
using MinLoc = __Reducer<ValLocScalar<_Tp, _Index>, _Space>;
template <class _Tp, class _Index, class _Space = HostSpace>
using MaxLoc = MinLoc<_Tp, _Index, _Space>;
template <class _Tp, class _Index, class _Space = HostSpace>
using MinMaxLoc = __Reducer<MinMaxLocScalar<_Tp, _Index>, _Space>;

template <class _Tp, class = void> struct is_reducer : std::false_type {};
template <class _Tp> struct is_reducer<_Tp, std::void_t<typename _Tp::reducer>> : std::true_type {};
template <class _Tp> constexpr bool is_reducer_v = is_reducer<_Tp>::value;

/// Where the result goes that a scalar, an array, a view or a reducer stands for.
template <class _Result> auto *__place_of(_Result &result) {
  if constexpr (is_reducer_v<__plain<_Result>>)
    return &result.reference();
  else if constexpr (is_view_v<_Result>)
    return result.data();
  else if constexpr (std::is_pointer_v<std::decay_t<_Result>>)
    return result + 0;
  else
    return &result;
}
template <class _Result>
using __value_of = __plain<decltype(*__place_of(std::declval<_Result &>()))>;
} // namespace Kokkos
