// Execution policies.
#pragma once
namespace Kokkos {
struct AUTO_t {
  constexpr const AUTO_t &operator()() const { return *this; }
};
constexpr AUTO_t AUTO;

/// A property of a policy that is neither its space nor a tag.
struct __Hint {};
struct Static {};
struct Dynamic {};
template <class> struct Schedule : __Hint {};
template <class> struct IndexType : __Hint {};
template <unsigned = 0, unsigned = 0> struct LaunchBounds : __Hint {};
enum class Iterate { Default, Left, Right };
template <unsigned _Rank, Iterate = Iterate::Default, Iterate = Iterate::Default>
struct Rank : __Hint {
  static constexpr int rank = _Rank;
};
struct ChunkSize {
  explicit ChunkSize(int) {}
};
struct ParallelForTag {};
struct ParallelReduceTag {};

__KOKKOS_PICK(processor, decltype(_First::__processor));
__KOKKOS_PICK(rank, std::enable_if_t<std::is_base_of_v<__Hint, _First>>, decltype(_First::rank));
// A stand-in, which converts to anything, is likelier to be a space that the build names.
__KOKKOS_PICK(
    tag,
    std::enable_if_t<std::is_class_v<_First> && !is_execution_space_v<_First> &&
                     !std::is_base_of_v<__Hint, _First> && !std::is_convertible_v<_First, int>>);

template <class... _Properties> struct __Policy {
  using execution_space = typename __pick_processor<Cuda, void, _Properties...>::type;
  using work_tag = typename __pick_tag<void, void, _Properties...>::type;
  using index_type = long;
  execution_space __space;

  const execution_space &space() const { return __space; }
};

template <class... _Properties> struct RangePolicy : __Policy<_Properties...> {
  using execution_policy = RangePolicy;
  using member_type = long;
  static constexpr int __rank = 1;
  long __begin[1] = {}, __end[1] = {};

  RangePolicy() = default;
  RangePolicy(long begin, long end, ChunkSize = ChunkSize(0)) : __begin{begin}, __end{end} {}
  template <__model::Processor _Processor>
  RangePolicy(const __ExecutionSpace<_Processor> &space, long begin, long end,
              ChunkSize = ChunkSize(0))
      : __Policy<_Properties...>{space}, __begin{begin}, __end{end} {}
  long begin() const { return __begin[0]; }
  long end() const { return __end[0]; }
  RangePolicy &set_chunk_size(int) { return *this; }
};
template <__model::Processor _Processor, class... _Rest>
RangePolicy(const __ExecutionSpace<_Processor> &, long, long, _Rest...)
    -> RangePolicy<__ExecutionSpace<_Processor>>;

template <class... _Properties> struct MDRangePolicy : __Policy<_Properties...> {
  using execution_policy = MDRangePolicy;
  static constexpr int rank = __pick_rank<void, void, _Properties...>::type::rank, __rank = rank;
  using point_type = Array<long, rank>;
  using tile_type = point_type;
  long __begin[rank] = {}, __end[rank] = {};

  MDRangePolicy() = default;
  MDRangePolicy(const point_type &begin, const point_type &end, const tile_type & = {}) {
    for (int axis = 0; axis < rank; ++axis) __begin[axis] = begin[axis], __end[axis] = end[axis];
  }
  MDRangePolicy(const typename MDRangePolicy::execution_space &space, const point_type &begin,
                const point_type &end, const tile_type & = {})
      : MDRangePolicy(begin, end) {
    this->__space = space;
  }
};
template <class _Begin, class _End, size_t _Rank, class... _Tiles>
MDRangePolicy(const _Begin (&)[_Rank], const _End (&)[_Rank], _Tiles...)
    -> MDRangePolicy<Rank<_Rank>>;

template <class _Space> struct __Member;
struct __ScratchSize {};

template <class... _Properties> struct TeamPolicy : __Policy<_Properties...> {
  using execution_policy = TeamPolicy;
  using member_type = __Member<typename TeamPolicy::execution_space>;
  static constexpr int __rank = 0;
  int __league = 0, __team = -1, __lanes = 1;

  TeamPolicy() = default;
  template <class _Team, class _Lanes = int>
  TeamPolicy(int league, _Team team, _Lanes lanes = 1) : __league(league) {
    if constexpr (!std::is_same_v<_Team, AUTO_t>) __team = team;
    if constexpr (!std::is_same_v<_Lanes, AUTO_t>) __lanes = lanes;
  }
  template <__model::Processor _Processor, class _Team, class _Lanes = int>
  TeamPolicy(const __ExecutionSpace<_Processor> &space, int league, _Team team, _Lanes lanes = 1)
      : TeamPolicy(league, team, lanes) {
    this->__space = space;
  }
  int league_size() const { return __league; }
  int team_size() const { return __team; }
  TeamPolicy &set_scratch_size(int, __ScratchSize, __ScratchSize = {}) { return *this; }
  TeamPolicy &set_chunk_size(int) { return *this; }
  template <class... _Args> static int team_size_max(const _Args &...) { return __any_size(); }
  template <class... _Args> static int team_size_recommended(const _Args &...) {
    return __any_size();
  }
  static int __any_size(), scratch_size_max(int);
  static constexpr int vector_length_max() { return 32; }
};
template <__model::Processor _Processor, class _Team, class... _Rest>
TeamPolicy(const __ExecutionSpace<_Processor> &, int, _Team, _Rest...)
    -> TeamPolicy<__ExecutionSpace<_Processor>>;

namespace Experimental {
struct WorkItemProperty {
  static constexpr __Hint None{}, HintLightWeight{}, HintHeavyWeight{}, HintRegular{},
      HintIrregular{};
};
struct DesiredOccupancy {
  explicit DesiredOccupancy(int) {}
};
template <class _Policy, class _Property> _Policy require(const _Policy &policy, _Property) {
  return policy;
}
template <class _Policy, class _Property> _Policy prefer(const _Policy &policy, _Property) {
  return policy;
}
} // namespace Experimental
} // namespace Kokkos
