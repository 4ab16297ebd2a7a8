// Thrust's pointers and vectors.
#pragma once
#include "version.h"
#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime.h>
#else
#include "../cuda_runtime.h"
#endif
#include <algorithm>
#include <functional>
#include <iostream>
#include <vector>
#pragma clang force_cuda_host_device begin

namespace thrust {
template <class> class device_ptr;
template <class _Tp> class device_reference {
  _Tp *__pointer;

public:
  using value_type = std::remove_const_t<_Tp>;
  device_reference(const device_reference &) = default;
  operator value_type() const;
  device_ptr<_Tp> operator&() const;
  const device_reference &
  operator=(const device_reference &) const,
 &operator=(const value_type &) const, &operator+=(const value_type &) const,
 &operator-=(const value_type &) const, &operator*=(const value_type &) const,
 &operator/=(const value_type &) const, &operator|=(const value_type &) const,
 &operator&=(const value_type &) const, &operator^=(const value_type &) const, &operator++() const,
 &operator--() const;
  value_type operator++(int) const, operator--(int) const;
};

template <class _Tp> class device_ptr {
  _Tp *__pointer;

public:
  using value_type = _Tp;
  using reference = device_reference<_Tp>;
  using pointer = device_ptr;
  using difference_type = ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;
  device_ptr();
  explicit device_ptr(_Tp *);
  template <class _Up> device_ptr(const device_ptr<_Up> &);
  explicit operator bool() const;
  _Tp *get() const, *operator-> () const;
  reference operator*() const, operator[](ptrdiff_t) const;
  device_ptr operator+(ptrdiff_t) const, operator-(ptrdiff_t) const, &operator+=(ptrdiff_t),
      &operator-=(ptrdiff_t), &operator++(), operator++(int), &operator--(), operator--(int);
  ptrdiff_t operator-(const device_ptr &) const;
  bool operator==(const device_ptr &) const, operator!=(const device_ptr &) const,
                                             operator<(const device_ptr &) const;
};
template <class _Tp> _Tp *raw_pointer_cast(_Tp *);
template <class _Tp> _Tp *raw_pointer_cast(device_ptr<_Tp>);
template <class _Tp> device_ptr<_Tp> device_pointer_cast(_Tp *);
template <class _Tp> device_ptr<_Tp> device_malloc(size_t);
template <class _Tp> void device_free(device_ptr<_Tp>);

template <class> struct device_allocator {};
template <class> struct universal_allocator {};

#define __THRUST_VECTOR(name, allocator, ...) \
  template <class _Tp, class = allocator<_Tp>> class name { \
    size_t __state[3]; \
\
  public: \
    using value_type = _Tp; \
    using size_type = size_t; \
    using pointer = __VA_ARGS__; \
    using iterator = pointer; \
    using const_iterator = pointer; \
    name(); \
    explicit name(size_t); \
    name(size_t, const _Tp &); \
    name(const name &); \
    name(name &&); \
    name(std::initializer_list<_Tp>); \
    template <class _Other, class = typename _Other::iterator> name(const _Other &) {} \
    template <class _It, class = decltype(*std::declval<_It>())> name(_It first, _It last) {} \
    ~name(); \
    name &operator=(const name &), &operator=(name &&); \
    template <class _Other, class = typename _Other::iterator> name &operator=(const _Other &); \
    using reference = typename std::iterator_traits<pointer>::reference; \
    reference operator[](size_t) const, front() const, back() const; \
    pointer data() const, begin() const, end() const, cbegin() const, cend() const, \
        erase(pointer, pointer); \
    size_t size() const, capacity() const; \
    bool empty() const; \
    void resize(size_t), resize(size_t, const _Tp &), assign(size_t, const _Tp &), \
        reserve(size_t), clear(), shrink_to_fit(), push_back(const _Tp &), swap(name &); \
  }
__THRUST_VECTOR(host_vector, std::allocator, _Tp *);
__THRUST_VECTOR(device_vector, device_allocator, device_ptr<_Tp>);
template <class _Tp> using universal_vector = device_vector<_Tp, universal_allocator<_Tp>>;
} // namespace thrust
#pragma clang force_cuda_host_device end
