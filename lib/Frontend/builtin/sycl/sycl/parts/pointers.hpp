// Pointers into an address space, and atomic access.
#pragma once
#include "ranges.hpp"

namespace sycl {
template <class T, access::address_space Space,
          access::decorated Decorated = access::decorated::legacy>
class multi_ptr {
  T *m_Pointer;

public:
  using value_type = T;
  using element_type = T;
  using pointer = T *;
  using reference = std::add_lvalue_reference_t<T>;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;
  multi_ptr();
  multi_ptr(T *);
  template <class Accessor, class = typename Accessor::const_reference> multi_ptr(Accessor);
  template <class U, access::decorated Other> multi_ptr(multi_ptr<U, Space, Other>);
  reference operator*() const;
  T *operator->() const, *get() const, *get_raw() const, *get_decorated() const;
  // Subscripts and comparisons go through this conversion.
  operator T *() const;
  multi_ptr &operator++(), &operator--(), operator++(int), operator--(int),
      &operator+=(difference_type), &operator-=(difference_type);
  template <class I, __SYCL_IF(std::is_convertible_v<I, size_t>)> multi_ptr operator+(I) const;
  template <class I, __SYCL_IF(std::is_convertible_v<I, size_t>)> multi_ptr operator-(I) const;
  void prefetch(size_t) const;
};
#define __SYCL_POINTERS(space) \
  template <class T, access::decorated Decorated = access::decorated::legacy> \
  using space##_ptr = multi_ptr<T, access::address_space::space##_space, Decorated>; \
  template <class T> using raw_##space##_ptr = space##_ptr<T, access::decorated::no>; \
  template <class T> using decorated_##space##_ptr = space##_ptr<T, access::decorated::yes>
__SYCL_POINTERS(global);
__SYCL_POINTERS(local);
__SYCL_POINTERS(private);
__SYCL_POINTERS(constant);
__SYCL_POINTERS(generic);
template <access::address_space Space, access::decorated Decorated, class T>
multi_ptr<T, Space, Decorated> address_space_cast(T *);
template <class T, access::address_space Space,
          access::decorated Decorated = access::decorated::legacy>
multi_ptr<T, Space, Decorated> make_ptr(T *);

#define __SYCL_ORDER memory_order = Order, memory_scope = Scope
#define __SYCL_ATOMIC_MEMBERS \
  void store(T, __SYCL_ORDER) const; \
  T load(__SYCL_ORDER) const, exchange(T, __SYCL_ORDER) const; \
  T fetch_add(T, __SYCL_ORDER) const, fetch_sub(T, __SYCL_ORDER) const, \
      fetch_and(T, __SYCL_ORDER) const, fetch_or(T, __SYCL_ORDER) const, \
      fetch_xor(T, __SYCL_ORDER) const, fetch_min(T, __SYCL_ORDER) const, \
      fetch_max(T, __SYCL_ORDER) const; \
  bool compare_exchange_weak(T &, T, __SYCL_ORDER) const, \
      compare_exchange_strong(T &, T, __SYCL_ORDER) const, \
      compare_exchange_weak(T &, T, memory_order, memory_order, memory_scope = Scope) const, \
      compare_exchange_strong(T &, T, memory_order, memory_order, memory_scope = Scope) const

template <class T, memory_order Order, memory_scope Scope,
          access::address_space = access::address_space::generic_space>
class atomic_ref {
  __SYCL_STATE;

public:
  using value_type = T;
  explicit atomic_ref(T &);
  __SYCL_ATOMIC_MEMBERS;
  operator T() const;
  T operator=(T) const, operator+=(T) const, operator-=(T) const, operator&=(T) const,
    operator|=(T) const, operator^=(T) const, operator++() const, operator--() const,
    operator++(int) const, operator--(int) const;
  bool is_lock_free() const;
};
void atomic_fence(memory_order, memory_scope);

template <class T, access::address_space Space = access::address_space::global_space> class atomic {
  __SYCL_STATE;
  static constexpr memory_order Order = memory_order::relaxed;
  static constexpr memory_scope Scope = memory_scope::device;

public:
  template <class U, access::decorated Decorated> atomic(multi_ptr<U, Space, Decorated>);
  __SYCL_ATOMIC_MEMBERS;
};
#define __SYCL_ATOMIC(name) \
  template <class T, access::address_space Space> \
  T atomic_##name(atomic<T, Space>, detail::same_t<T>, memory_order = memory_order::relaxed)
__SYCL_ATOMIC(store);
__SYCL_ATOMIC(exchange);
__SYCL_ATOMIC(fetch_add);
__SYCL_ATOMIC(fetch_sub);
__SYCL_ATOMIC(fetch_and);
__SYCL_ATOMIC(fetch_or);
__SYCL_ATOMIC(fetch_xor);
__SYCL_ATOMIC(fetch_min);
__SYCL_ATOMIC(fetch_max);
template <class T, access::address_space Space>
T atomic_load(atomic<T, Space>, memory_order = memory_order::relaxed);

inline constexpr size_t dynamic_extent = SIZE_MAX;
template <class T, size_t Extent = dynamic_extent> class span {
  T *__data;
  size_t __size;

public:
  span(T *, size_t);
  template <class Container> span(Container &);
  T &operator[](size_t) const, *data() const, *begin() const, *end() const;
  size_t size() const;
};
} // namespace sycl
