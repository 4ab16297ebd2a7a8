// Reductions, and the call that instantiates a kernel with its item and its reducers.
#pragma once
#include "buffers.hpp"
#include "platform.hpp"

namespace sycl {
template <class T, class Operation, int Dims = 0> class reducer {
  __SYCL_STATE;

public:
  using value_type = T;
  reducer(const reducer &) = delete;
  reducer &combine(const T &), &operator+=(const T &), &operator*=(const T &),
      &operator&=(const T &), &operator|=(const T &), &operator^=(const T &), &operator++();
  void operator++(int);
  reducer<T, Operation> &operator[](size_t);
  T identity() const;
};

namespace detail {
template <class T, class Operation, int Dims = 0> class reduction_impl {
  __SYCL_STATE;

public:
  using reducer_type = reducer<T, Operation, Dims>;
};

// Walks a launch's arguments: each reduction adds its reducer, and the last is the kernel.
template <class... Args> struct launch {
  template <class Kernel> static void with(Kernel &kernel) {
    if constexpr (std::is_invocable_v<Kernel &, Args &...>)
      kernel(any<Args>()...);
    else
      kernel(any<Args>()..., any<kernel_handler>());
  }
  template <class First, class Next, class... Rest>
  static void with(First &first, Next &next, Rest &...rest) {
    decltype(after(first, 0))::with(next, rest...);
  }
  template <class Reduction>
  static launch<Args..., typename Reduction::reducer_type> after(Reduction &, int);
  template <class Other> static launch after(Other &, long);
};
} // namespace detail

#define __SYCL_REDUCTION(dims, ...) \
  detail::reduction_impl<T, Operation, dims> reduction(__VA_ARGS__, Operation combiner, \
                                                       __SYCL_PROPERTIES) { \
    return combiner(detail::any<T>(), detail::any<T>()), \
           detail::reduction_impl<T, Operation, dims>(); \
  }
#define __SYCL_COMBINER class Operation, __SYCL_IF(std::is_invocable_v<Operation, T, T>)
template <class T, __SYCL_COMBINER> __SYCL_REDUCTION(0, T *);
template <class T, __SYCL_COMBINER> __SYCL_REDUCTION(0, T *, const detail::same_t<T> &identity);
template <class T, int Dims, class Allocator, __SYCL_COMBINER>
__SYCL_REDUCTION(0, buffer<T, Dims, Allocator>, handler &);
template <class T, int Dims, class Allocator, __SYCL_COMBINER>
__SYCL_REDUCTION(0, buffer<T, Dims, Allocator>, handler &, const detail::same_t<T> &identity);
template <class T, size_t Extent, __SYCL_COMBINER> __SYCL_REDUCTION(1, span<T, Extent>);
template <class T, size_t Extent, __SYCL_COMBINER>
__SYCL_REDUCTION(1, span<T, Extent>, const detail::same_t<T> &identity);

template <class Operation, class T>
inline constexpr T known_identity_v =
    std::is_same_v<Operation, multiplies<T>> || std::is_same_v<Operation, multiplies<>> ? T(1)
    : std::is_same_v<Operation, minimum<T>> || std::is_same_v<Operation, minimum<>>
        ? std::numeric_limits<T>::max()
    : std::is_same_v<Operation, maximum<T>> || std::is_same_v<Operation, maximum<>>
        ? std::numeric_limits<T>::lowest()
    : std::is_same_v<Operation, bit_and<T>> || std::is_same_v<Operation, bit_and<>>
        ? T(-1)
        : T(std::is_same_v<Operation, logical_and<T>> || std::is_same_v<Operation, logical_and<>>);
template <class Operation, class T> struct known_identity {
  static constexpr T value = known_identity_v<Operation, T>;
};
} // namespace sycl
