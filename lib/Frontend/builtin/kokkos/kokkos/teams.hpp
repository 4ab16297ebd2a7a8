// What the members of a team do together. All lanes of a thread run the code outside a vector loop.
#pragma once
namespace Kokkos {
template <class _Space> struct __Member {
  using execution_space = _Space;
  using scratch_memory_space = ScratchMemorySpace<_Space>;

  int league_rank() const { return __model::league_rank(); }
  int league_size() const { return __model::league_size(); }
  int team_rank() const { return __model::team_rank(); }
  int team_size() const { return __model::team_size(); }
  void team_barrier() const { __model::team_barrier(); }
  scratch_memory_space team_shmem() const { return {}; }
  scratch_memory_space team_scratch(int) const { return {}; }
  scratch_memory_space thread_scratch(int) const { return {true}; }

  template <class _Tp> void team_broadcast(_Tp &value, int) const {
    team_barrier();
    __model::share_in_team(value);
  }
  template <class _Fn, class _Tp>
  void team_broadcast(const _Fn &function, _Tp &value, int from) const {
    function(value);
    team_broadcast(value, from);
  }
  template <class _Reducer> void team_reduce(const _Reducer &reducer) const {
    team_broadcast(reducer.reference(), 0);
  }
  template <class _Tp> _Tp team_scan(_Tp value, _Tp *total = nullptr) const {
    team_barrier();
    if (total) atomic_add(total, value);
    __model::share_among_lanes(value);
    return value;
  }
};

/// A loop that is shared out among the threads, among a thread's lanes, or among both.
template <bool _OverThreads, bool _OverLanes> struct __NestedRange {
  long begin, end;

  template <class _Fn> void each(const _Fn &function) const {
    const int lanes = _OverLanes ? __model::vector_length() : 1;
    const int own =
        (_OverThreads ? __model::team_rank() * lanes : 0) + (_OverLanes ? __model::lane() : 0);
    const int step = (_OverThreads ? __model::team_size() : 1) * lanes;
    for (long at = begin + own; at < end; at += step) function(at);
  }
  template <class _Tp> static void share(_Tp &value) {
    _OverThreads ? __model::share_in_team(value) : __model::share_among_lanes(value);
  }
  static void meet() { _OverThreads ? __model::team_barrier() : __model::vector_barrier(); }
};
#define __KOKKOS_NESTED(name, ...) \
  template <class _Space> __NestedRange<__VA_ARGS__> name(const __Member<_Space> &, long end) { \
    return {0, end}; \
  } \
  template <class _Space> \
  __NestedRange<__VA_ARGS__> name(const __Member<_Space> &, long begin, long end) { \
    return {begin, end}; \
  }
__KOKKOS_NESTED(TeamThreadRange, true, false)
__KOKKOS_NESTED(TeamVectorRange, true, true)
__KOKKOS_NESTED(ThreadVectorRange, false, true)

template <bool _OverThreads, bool _OverLanes, class _Fn>
void parallel_for(const __NestedRange<_OverThreads, _OverLanes> &range, const _Fn &function) {
  range.each(function);
  if (!_OverThreads) range.meet();
}

template <class _Range, class _Fn, class... _Values>
void __reduce_nested(const _Range &range, const _Fn &function, _Values... values) {
  (__model::lose(values), ...);
  range.each([&](long at) { function(at, values...); });
  range.meet();
}
template <class _Range, class _Tp> void __give(const _Range &range, _Tp *place) {
  _Tp value;
  range.share(value);
  *place = value;
}
template <bool _OverThreads, bool _OverLanes, class _Fn, class... _Results>
void parallel_reduce(const __NestedRange<_OverThreads, _OverLanes> &range, const _Fn &function,
                     _Results &&...results) {
  __reduce_nested(range, function, __value_of<_Results>()...);
  (__give(range, __place_of(results)), ...);
}

/// The type of a scan's running value: that of the parameter before the last.
template <class _Tag> struct __Operator {
  template <class _Fn, class _Index, class _Tp, class _Final>
  static __plain<_Tp> scans(void (_Fn::*)(_Tag, _Index, _Tp, _Final) const);
  template <class _Fn, class _Index, class _Tp, class _Final>
  static __plain<_Tp> scans(void (_Fn::*)(const _Tag &, _Index, _Tp, _Final) const);
};
template <> struct __Operator<void> {
  template <class _Fn, class _Index, class _Tp, class _Final>
  static __plain<_Tp> scans(void (_Fn::*)(_Index, _Tp, _Final) const);
};
template <class _Tag, class _Fn, class = void> struct __Scanned {
  using type = decltype(__Operator<_Tag>::scans(&_Fn::operator()));
};
template <class _Tag, class _Fn>
struct __Scanned<_Tag, _Fn, std::void_t<typename _Fn::value_type>> {
  using type = typename _Fn::value_type;
};
template <class _Tag, class _Fn, class... _Total> struct __ScanValue : __Scanned<_Tag, _Fn> {};
template <class _Tag, class _Fn, class _Total> struct __ScanValue<_Tag, _Fn, _Total> {
  using type = __value_of<_Total>;
};

template <bool _OverThreads, bool _OverLanes, class _Fn, class... _Total>
void parallel_scan(const __NestedRange<_OverThreads, _OverLanes> &range, const _Fn &function,
                   _Total &&...total) {
  range.each([&](long at) {
    typename __ScanValue<void, _Fn, _Total...>::type value;
    __model::lose(value);
    function(at, value, true);
  });
  range.meet();
  (__give(range, __place_of(total)), ...);
}

template <bool _IsOfTeam> struct __Single {};
template <class _Space> __Single<true> PerTeam(const __Member<_Space> &) { return {}; }
template <class _Space> __Single<false> PerThread(const __Member<_Space> &) { return {}; }
inline __ScratchSize PerTeam(size_t) { return {}; }
inline __ScratchSize PerThread(size_t) { return {}; }

template <bool _IsOfTeam, class _Fn, class... _Value>
void single(__Single<_IsOfTeam>, const _Fn &function, _Value &...value) {
  using _Range = __NestedRange<_IsOfTeam, true>;
  if (__model::lane() == 0 && (!_IsOfTeam || __model::team_rank() == 0)) function(value...);
  sizeof...(value) != 0 ? _Range::meet() : __model::vector_barrier();
  (_Range::share(value), ...);
}
} // namespace Kokkos
