// Buffers and accessors.
#pragma once
#include "pointers.hpp"

// Each way to name a part of a buffer, with and without a tag.
#define __SYCL_ACCESSOR_FORM(name, ...) \
  template <class U, int N, class Allocator> \
  name(buffer<U, N, Allocator> &__VA_ARGS__, __SYCL_PROPERTIES); \
  template <class U, int N, class Allocator, class Tag, __SYCL_IF(detail::tag<Tag>::given)> \
  name(buffer<U, N, Allocator> &__VA_ARGS__, Tag, __SYCL_PROPERTIES)
#define __SYCL_ACCESSOR_FORMS(name, ...) \
  __SYCL_ACCESSOR_FORM(name, __VA_ARGS__); \
  __SYCL_ACCESSOR_FORM(name, __VA_ARGS__, range<Rank> accessRange); \
  __SYCL_ACCESSOR_FORM(name, __VA_ARGS__, range<Rank> accessRange, id<Rank> accessOffset)
#define __SYCL_ELEMENTS(space, Iterator) \
  static constexpr int Rank = Dims ? Dims : 1; \
  using value_type = std::conditional_t<Mode == access_mode::read, const T, T>; \
  using reference = value_type &; \
  using const_reference = const T &; \
  using iterator = Iterator<value_type, Rank>; \
  using const_iterator = Iterator<const T, Rank>; \
  using size_type = size_t; \
  using element = std::conditional_t<Mode == access_mode::atomic, atomic<T, space>, reference>; \
  template <access::decorated Decorated> \
  using accessor_ptr = multi_ptr<value_type, space, Decorated>; \
  element operator[](id<Rank>) const; \
  template <int N = Dims, __SYCL_IF(N > 1)> \
  typename detail::accessor_common<element>::template AccessorSubscript<N - 1> operator[](size_t) \
      const; \
  operator std::conditional_t<Dims == 0, element, detail::not_a_number>() const; \
  size_t size() const, byte_size() const, get_count() const, get_size() const; \
  bool empty() const; \
  range<Rank> get_range() const; \
  iterator begin() const, end() const; \
  const_iterator cbegin() const, cend() const; \
  template <access::decorated Decorated> accessor_ptr<Decorated> get_multi_ptr() const
#define __SYCL_ASSIGNABLE(name) \
  template <int N = Dims, __SYCL_IF(N == 0)> const name &operator=(const T &) const

namespace sycl {
template <class T> using buffer_allocator = std::allocator<T>;
template <class T, int Dims = 1, class Allocator = buffer_allocator<std::remove_const_t<T>>>
class buffer;

namespace detail {
template <class Element> struct accessor_common {
  template <int Left> class AccessorSubscript {
    unsigned long long __state[8];

  public:
    std::conditional_t<Left == 1, Element, AccessorSubscript<Left - 1>> operator[](size_t) const;
  };
};
template <class T, int> using plain_iterator = T *;
template <class T, int Dims> class accessor_iterator {
  unsigned long long __state[3];

public:
  using value_type = std::remove_const_t<T>;
  using reference = T &;
  using pointer = T *;
  using difference_type = ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;
  accessor_iterator() = default;
  template <class U, __SYCL_IF(std::is_const_v<T> && !std::is_const_v<U>)>
  accessor_iterator(const accessor_iterator<U, Dims> &);
  T &operator*() const, *operator-> () const, &operator[](ptrdiff_t) const;
  accessor_iterator &operator++(), &operator--(), &operator+=(ptrdiff_t), &operator-=(ptrdiff_t);
  accessor_iterator operator++(int), operator--(int);
  accessor_iterator operator+(ptrdiff_t) const, operator-(ptrdiff_t) const;
  ptrdiff_t operator-(const accessor_iterator &) const;
#define __SYCL_ITERATOR_ORDER(op) bool operator op(const accessor_iterator &) const
  __SYCL_ITERATOR_ORDER(==);
  __SYCL_ITERATOR_ORDER(!=);
  __SYCL_ITERATOR_ORDER(<);
  __SYCL_ITERATOR_ORDER(>);
  __SYCL_ITERATOR_ORDER(<=);
  __SYCL_ITERATOR_ORDER(>=);
};
template <class T>
inline constexpr access_mode default_mode =
    std::is_const_v<T> ? access_mode::read : access_mode::read_write;

// The mode and target of the first tag among an accessor's arguments.
template <class... Args> struct tag {
  static constexpr bool given = false;
  template <class T> static constexpr access_mode mode = default_mode<T>;
  static constexpr target where = target::device;
};
template <class First, class... Rest> struct tag<First, Rest...> : tag<Rest...> {};
template <access_mode Mode, target Target, class... Rest>
struct tag<mode_target_tag_t<Mode, Target>, Rest...> {
  static constexpr bool given = true;
  template <class> static constexpr access_mode mode = Mode;
  static constexpr target where = Target;
};
template <access_mode Mode, class... Rest>
struct tag<mode_tag_t<Mode>, Rest...> : tag<mode_target_tag_t<Mode, target::device>> {};
} // namespace detail

template <class T, int Dims = 1, access_mode Mode = detail::default_mode<T>,
          target Target = target::device, access::placeholder = access::placeholder::false_t>
class accessor {
  __SYCL_HANDLE(accessor);
  __SYCL_ELEMENTS(access::address_space::global_space, detail::accessor_iterator);
  __SYCL_ACCESSOR_FORMS(accessor, );
  __SYCL_ACCESSOR_FORMS(accessor, , handler &);
  __SYCL_ASSIGNABLE(accessor);
  accessor();
  template <class U, access_mode Other, access::placeholder Placeholder>
  accessor(const accessor<U, Dims, Other, Target, Placeholder> &);
  id<Rank> get_offset() const;
  bool is_placeholder() const;
  std::conditional_t<Target == target::host_buffer || Target == target::host_task, value_type *,
                     global_ptr<T>>
  get_pointer() const;
};
template <class T, int Dims, class Allocator, class... Args>
accessor(buffer<T, Dims, Allocator> &, const Args &...)
    -> accessor<T, Dims, detail::tag<Args...>::template mode<T>, detail::tag<Args...>::where>;

template <class T, int Dims = 1, access_mode Mode = detail::default_mode<T>>
class host_accessor : public accessor<T, Dims, Mode, target::host_buffer> {
  static constexpr int Rank = Dims ? Dims : 1;

public:
  host_accessor();
  host_accessor(const host_accessor &);
  host_accessor &operator=(const host_accessor &);
  ~host_accessor();
  template <class U, access_mode Other> host_accessor(const host_accessor<U, Dims, Other> &);
  __SYCL_ACCESSOR_FORMS(host_accessor, );
  __SYCL_ASSIGNABLE(host_accessor);
};
template <class T, int Dims, class Allocator, class... Args>
host_accessor(buffer<T, Dims, Allocator> &, const Args &...)
    -> host_accessor<T, Dims, detail::tag<Args...>::template mode<T>>;

template <class T, int Dims, access_mode Mode> class local_accessor_base {
  __SYCL_STATE;

public:
  __SYCL_ELEMENTS(access::address_space::local_space, detail::plain_iterator);
  local_ptr<T> get_pointer() const;
};
#define __SYCL_LOCAL_ACCESSOR(name) \
public: \
  name(); \
  name(handler &, __SYCL_PROPERTIES); \
  name(range<Dims ? Dims : 1> allocationSize, handler &, __SYCL_PROPERTIES); \
  __SYCL_ASSIGNABLE(name)
template <class T, int Dims = 1>
class local_accessor : public local_accessor_base<T, Dims, detail::default_mode<T>> {
  __SYCL_LOCAL_ACCESSOR(local_accessor);
};
template <class T, int Dims, access_mode Mode, access::placeholder Placeholder>
class accessor<T, Dims, Mode, target::local, Placeholder>
    : public local_accessor_base<T, Dims, Mode> {
  __SYCL_LOCAL_ACCESSOR(accessor);
};

#define __SYCL_BUFFER(...) \
  buffer(__VA_ARGS__, __SYCL_PROPERTIES); \
  buffer(__VA_ARGS__, Allocator, __SYCL_PROPERTIES)
template <class T, int Dims, class Allocator> class buffer {
  __SYCL_HANDLE(buffer);
  using value_type = T;
  using reference = T &;
  using allocator_type = Allocator;
  buffer(buffer &&);
  buffer &operator=(buffer &&);
  __SYCL_BUFFER(const range<Dims> &bufferRange);
  __SYCL_BUFFER(std::remove_const_t<T> *hostData, const range<Dims> &bufferRange);
  __SYCL_BUFFER(const T *hostData, const range<Dims> &bufferRange);
  __SYCL_BUFFER(const std::shared_ptr<T> &hostData, const range<Dims> &bufferRange);
  __SYCL_BUFFER(const std::shared_ptr<T[]> &hostData, const range<Dims> &bufferRange);
  template <class Container, class = decltype(std::declval<Container &>().data())>
  buffer(Container &, __SYCL_PROPERTIES);
  template <class Iterator, class = typename std::iterator_traits<Iterator>::iterator_category>
  buffer(Iterator first, Iterator last, __SYCL_PROPERTIES);
  buffer(buffer &, const id<Dims> &baseIndex, const range<Dims> &subRange);

  range<Dims> get_range() const;
  size_t size() const, byte_size() const, get_count() const, get_size() const;
  bool is_sub_buffer() const;
  template <class Destination = std::nullptr_t> void set_final_data(Destination = nullptr);
  void set_write_back(bool = true);
  template <class U, int N> buffer<U, N> reinterpret(range<N>) const;
  template <class U, int N = Dims> buffer<U, N> reinterpret() const;

  template <access_mode Mode = access_mode::read_write, target Target = target::device>
  accessor<T, Dims, Mode, Target> get_access(handler &);
  template <access_mode Mode = access_mode::read_write, target Target = target::device>
  accessor<T, Dims, Mode, Target> get_access(handler &, range<Dims> accessRange,
                                             id<Dims> accessOffset = {});
  template <access_mode Mode> accessor<T, Dims, Mode, target::host_buffer> get_access();
  template <access_mode Mode>
  accessor<T, Dims, Mode, target::host_buffer> get_access(range<Dims> accessRange,
                                                          id<Dims> accessOffset = {});
  template <class... Args>
  accessor<T, Dims, detail::tag<Args...>::template mode<T>, detail::tag<Args...>::where>
  get_access(handler &, Args...);
  template <class... Args>
  host_accessor<T, Dims, detail::tag<Args...>::template mode<T>> get_host_access(Args...);
  template <class... Args>
  host_accessor<T, Dims, detail::tag<Args...>::template mode<T>> get_host_access(handler &,
                                                                                 Args...);
};
template <class T, int Dims>
buffer(const T *, const range<Dims> &, __SYCL_PROPERTIES) -> buffer<T, Dims>;
template <class Container>
buffer(Container &, __SYCL_PROPERTIES)
    -> buffer<std::remove_reference_t<decltype(*std::declval<Container &>().data())>, 1>;
template <class Iterator>
buffer(Iterator, Iterator, __SYCL_PROPERTIES)
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1>;
} // namespace sycl
