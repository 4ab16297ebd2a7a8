// The commonly used algorithms of Thrust.
#pragma once
#include "device_vector.h"
#include <tuple>
#pragma clang force_cuda_host_device begin

namespace thrust {
using std::divides, std::equal_to, std::get, std::greater, std::greater_equal, std::less,
    std::less_equal, std::logical_and, std::logical_or, std::make_pair, std::make_tuple, std::minus,
    std::multiplies, std::negate, std::not_equal_to, std::pair, std::plus, std::tie, std::tuple;
template <class _Tp = void> struct minimum {
  template <class _Up> _Up operator()(_Up, _Up) const;
};
template <class _Tp = void> struct maximum {
  template <class _Up> _Up operator()(_Up, _Up) const;
};
template <class _Tp> _Tp min(const _Tp &, const _Tp &);
template <class _Tp> _Tp max(const _Tp &, const _Tp &);

#ifdef __HIP_PLATFORM_AMD__
using __stream = hipStream_t;
#else
using __stream = cudaStream_t;
#endif
struct __execution_policy {};
using __policy = const __execution_policy &;
namespace cuda_cub {
template <class _Placed> struct __unplaced : __execution_policy {
  _Placed on(__stream) const;
};
struct execute_on_stream : __execution_policy {
  __stream __state;
};
struct execute_on_stream_nosync : execute_on_stream {};
struct par_t : __unplaced<execute_on_stream> {};
struct par_nosync_t : __unplaced<execute_on_stream_nosync> {};
} // namespace cuda_cub
constexpr __execution_policy host, seq;
constexpr cuda_cub::par_t device;
namespace cuda {
constexpr cuda_cub::par_t par;
constexpr cuda_cub::par_nosync_t par_nosync;
} // namespace cuda
namespace hip = cuda;

// Iterators that compute their elements.
#define __THRUST_ITERATOR(name, ...) \
  template <class _Tp __VA_ARGS__> class name { \
    size_t __state[2]; \
\
  public: \
    using value_type = _Tp; \
    using reference = _Tp; \
    using pointer = void; \
    using difference_type = ptrdiff_t; \
    using iterator_category = std::random_access_iterator_tag; \
    name(); \
    explicit name(_Tp); \
    _Tp operator*() const, operator[](ptrdiff_t) const; \
    name operator+(ptrdiff_t) const, operator-(ptrdiff_t) const, &operator+=(ptrdiff_t), \
        &operator++(); \
    ptrdiff_t operator-(const name &) const; \
    bool operator==(const name &) const, operator!=(const name &) const; \
  }
__THRUST_ITERATOR(__fancy_iterator);
__THRUST_ITERATOR(counting_iterator);
__THRUST_ITERATOR(constant_iterator);
__THRUST_ITERATOR(discard_iterator, = char);
template <class _It> using __element = typename std::iterator_traits<_It>::value_type;
template <class _Tp> counting_iterator<_Tp> make_counting_iterator(_Tp);
template <class _Tp> constant_iterator<_Tp> make_constant_iterator(_Tp);
template <class... _Its>
__fancy_iterator<tuple<__element<_Its>...>> make_zip_iterator(tuple<_Its...>);
template <class _It, class _Fn>
__fancy_iterator<std::decay_t<decltype(std::declval<_Fn>()(*std::declval<_It>()))>>
    make_transform_iterator(_It, _Fn);
template <class _It, class _Index>
__fancy_iterator<__element<_It>> make_permutation_iterator(_It, _Index);
discard_iterator<> make_discard_iterator();

// Declares an algorithm with and without a policy, by its leading parameters.
#define __THRUST_ALGORITHM(name, result, parameters, ...) \
  template <__THRUST_LIST parameters, class... _Rest, class = __element<_It>> \
  result name(__VA_ARGS__, _Rest...) {} \
  template <__THRUST_LIST parameters, class... _Rest> \
  result name(__policy, __VA_ARGS__, _Rest...) {}
#define __THRUST_LIST(...) __VA_ARGS__
#define __THRUST_RANGE(result, name) \
  __THRUST_ALGORITHM(name, result, (class _It, class _End), _It first, _End last)
#define __THRUST_OUTPUT(name) \
  __THRUST_ALGORITHM(name, _Out, (class _It, class _End, class _Out), _It first, _End last, \
                     _Out result)
__THRUST_RANGE(void, fill);
__THRUST_RANGE(void, generate);
__THRUST_RANGE(void, sequence);
__THRUST_RANGE(void, tabulate);
__THRUST_RANGE(void, replace);
__THRUST_RANGE(void, replace_if);
__THRUST_RANGE(void, reverse);
__THRUST_RANGE(void, scatter);
__THRUST_RANGE(void, sort);
__THRUST_RANGE(void, stable_sort);
__THRUST_RANGE(void, sort_by_key);
__THRUST_RANGE(void, stable_sort_by_key);
__THRUST_RANGE(_It, fill_n);
__THRUST_RANGE(_It, for_each);
__THRUST_RANGE(_It, for_each_n);
__THRUST_RANGE(_It, find);
__THRUST_RANGE(_It, find_if);
__THRUST_RANGE(_It, min_element);
__THRUST_RANGE(_It, max_element);
__THRUST_RANGE(_It, partition);
__THRUST_RANGE(_It, stable_partition);
__THRUST_RANGE(_It, remove);
__THRUST_RANGE(_It, remove_if);
__THRUST_RANGE(_It, unique);
__THRUST_RANGE(ptrdiff_t, count);
__THRUST_RANGE(ptrdiff_t, count_if);
__THRUST_RANGE(bool, all_of);
__THRUST_RANGE(bool, any_of);
__THRUST_RANGE(bool, none_of);
__THRUST_RANGE(bool, equal);
__THRUST_RANGE(bool, is_sorted);
__THRUST_OUTPUT(copy);
__THRUST_OUTPUT(copy_n);
__THRUST_OUTPUT(copy_if);
__THRUST_OUTPUT(transform);
__THRUST_OUTPUT(gather);
__THRUST_OUTPUT(adjacent_difference);
__THRUST_OUTPUT(inclusive_scan);
__THRUST_OUTPUT(exclusive_scan);
__THRUST_OUTPUT(unique_copy);
template <class _It> __element<_It> reduce(_It first, _It last);
template <class _It> __element<_It> reduce(__policy, _It first, _It last);
__THRUST_ALGORITHM(reduce, _Tp, (class _It, class _Tp), _It first, _It last, _Tp init);
__THRUST_ALGORITHM(transform_reduce, _Tp, (class _It, class _Fn, class _Tp), _It first, _It last,
                   _Fn, _Tp init);
__THRUST_ALGORITHM(inner_product, _Tp, (class _It, class _Other, class _Tp), _It first, _It last,
                   _Other, _Tp init);
} // namespace thrust
#pragma clang force_cuda_host_device end
