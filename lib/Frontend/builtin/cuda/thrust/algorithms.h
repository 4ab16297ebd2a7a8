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
template <class _Tp = void> struct identity {
  template <class _Up> _Up operator()(_Up) const;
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
template <class _Tuple> class zip_iterator;
template <class... _Its> class zip_iterator<tuple<_Its...>> {
  tuple<_Its...> __parts;

public:
  using value_type = tuple<__element<_Its>...>;
  using reference = value_type;
  using pointer = void;
  using difference_type = ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;
  zip_iterator();
  zip_iterator(tuple<_Its...>);
  const tuple<_Its...> &get_iterator_tuple() const;
  reference operator*() const, operator[](ptrdiff_t) const;
  zip_iterator operator+(ptrdiff_t) const, operator-(ptrdiff_t) const, &operator+=(ptrdiff_t),
      &operator++();
  ptrdiff_t operator-(const zip_iterator &) const;
  bool operator==(const zip_iterator &) const, operator!=(const zip_iterator &) const;
};
template <class... _Its> zip_iterator<tuple<_Its...>> make_zip_iterator(tuple<_Its...>);
template <class... _Its> zip_iterator<tuple<_Its...>> make_zip_iterator(_Its...);
template <class _Tp> _Tp __any();
template <class _Fn> struct zip_function {
  zip_function(_Fn);
  mutable _Fn __function;
  template <class... _Ts>
  auto operator()(tuple<_Ts...>) const -> decltype(__function(__any<_Ts>()...)) {
    return __function(__any<_Ts>()...);
  }
};
template <class _Fn> zip_function<_Fn> make_zip_function(_Fn);
template <class _It, class _Fn>
__fancy_iterator<std::decay_t<decltype(std::declval<_Fn>()(*std::declval<_It>()))>>
    make_transform_iterator(_It, _Fn);
template <class _It, class _Index>
__fancy_iterator<__element<_It>> make_permutation_iterator(_It, _Index);
discard_iterator<> make_discard_iterator();

// What a functor is given for an element.
template <class _It> struct __operand {
  using type = __element<_It> &;
};
template <class... _Its> struct __operand<zip_iterator<tuple<_Its...>>> {
  using type = tuple<typename __operand<_Its>::type...>;
};
// Instantiates a call operator that is a template.
template <class _It, class _Fn, class _Tp = typename __operand<_It>::type>
auto __apply(_Fn __function, int) -> decltype(void(__function(__any<_Tp>()))) {
  __function(__any<_Tp>());
}
template <class _It, class _Fn> void __apply(_Fn, long) {}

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
#define __THRUST_FOR_EACH(name, ...) \
  template <class _It, class _End, class _Fn> _It name(__VA_ARGS__ _It first, _End last, _Fn f) { \
    __apply<_It>(f, 0); \
  }
__THRUST_FOR_EACH(for_each)
__THRUST_FOR_EACH(for_each, __policy, )
__THRUST_FOR_EACH(for_each_n)
__THRUST_FOR_EACH(for_each_n, __policy, )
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
#define __THRUST_BY_KEY(...) \
  template <class _It, class _Values, class _Keys, class _Out, class... _Rest, \
            class = __element<_It>> \
  pair<_Keys, _Out> reduce_by_key(__VA_ARGS__ _It keys_first, _It keys_last, _Values values_first, \
                                  _Keys keys_output, _Out values_output, _Rest...) {}
__THRUST_BY_KEY()
__THRUST_BY_KEY(__policy, )
template <class _It> __element<_It> reduce(_It first, _It last);
template <class _It> __element<_It> reduce(__policy, _It first, _It last);
__THRUST_ALGORITHM(reduce, _Tp, (class _It, class _Tp), _It first, _It last, _Tp init);
__THRUST_ALGORITHM(transform_reduce, _Tp, (class _It, class _Fn, class _Tp), _It first, _It last,
                   _Fn, _Tp init);
__THRUST_ALGORITHM(inner_product, _Tp, (class _It, class _Other, class _Tp), _It first, _It last,
                   _Other, _Tp init);
} // namespace thrust
#pragma clang force_cuda_host_device end
