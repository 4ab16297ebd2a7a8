// Buffers, accessors and host objects.
#pragma once
#include "ranges.h"

#define __CELERITY_SUBSCRIPTS(reference) \
  reference operator[](const id<Dims> &) const; \
  template <int N = Dims, __SYCL_IF(N > 0)> \
  detail::subscript<reference, N> operator[](size_t) const; \
  reference operator*() const; \
  std::remove_reference_t<reference> *operator->() const; \
  operator std::conditional_t<Dims == 0, reference, detail::not_a_number>() const
#define __CELERITY_MAP \
  { \
    detail::map<Dims>(mapper); \
  }
#define __CELERITY_MAPPER class Mapper, __SYCL_IF(!detail::is_tag<Mapper>)

namespace celerity {
class handler;
// Celerity now has an enumeration of its own, but programs of 2023 may name SYCL's.
using access_mode = sycl::access::mode;
enum class target { device, host_task };
using sycl::no_init, sycl::property_list;
namespace property {
using sycl::property::no_init;
namespace reduction = sycl::property::reduction;
} // namespace property
template <class T, int Dims = 1> class buffer;

namespace detail {
template <access_mode Mode, access_mode NoInitMode, target Target> struct access_tag {};
template <class T> inline constexpr bool is_tag = false;
template <access_mode Mode, access_mode NoInitMode, target Target>
inline constexpr bool is_tag<access_tag<Mode, NoInitMode, Target>> = true;

template <class Reference, int Left> class subscript_proxy;
template <class Reference, int Left>
using subscript = std::conditional_t<Left == 1, Reference, subscript_proxy<Reference, Left - 1>>;
template <class Reference, int Left> class subscript_proxy {
  unsigned long long __state[8];

public:
  subscript<Reference, Left> operator[](size_t) const;
};

// Instantiates a range mapper for every number of kernel dimensions that it accepts.
template <int Dims, int KernelDims = 3, class Mapper> void map(const Mapper &mapper) {
  if constexpr (std::is_invocable_v<const Mapper &, chunk<KernelDims> &, range<Dims> &>)
    mapper(any<chunk<KernelDims>>(), any<range<Dims>>());
  else if constexpr (std::is_invocable_v<const Mapper &, chunk<KernelDims> &>)
    mapper(any<chunk<KernelDims>>());
  if constexpr (KernelDims > 0) map<Dims, KernelDims - 1>(mapper);
}
} // namespace detail

#define __CELERITY_TAGS(suffix, where) \
  inline constexpr detail::access_tag<access_mode::read, access_mode::read, where> \
      read_only##suffix; \
  inline constexpr detail::access_tag<access_mode::write, access_mode::discard_write, where> \
      write_only##suffix; \
  inline constexpr detail::access_tag<access_mode::read_write, access_mode::discard_read_write, \
                                      where> \
      read_write##suffix
__CELERITY_TAGS(, target::device);
__CELERITY_TAGS(_host_task, target::host_task);

template <class T, int Dims> class buffer_allocation_window {
  __SYCL_STATE;

public:
  T *get_allocation() const;
  range<Dims> get_buffer_range() const, get_allocation_range() const, get_window_range() const;
  id<Dims> get_allocation_offset_in_buffer() const, get_window_offset_in_buffer() const,
      get_window_offset_in_allocation() const;
};

template <class T, int Dims, access_mode Mode, target Target> class accessor {
  __SYCL_STATE;

public:
  using value_type = T;
  using reference = std::conditional_t<Mode == access_mode::read, const T &, T &>;
  accessor();
  template <__CELERITY_MAPPER>
  accessor(const buffer<T, Dims> &, handler &, const Mapper &mapper) __CELERITY_MAP;
  template <class Mapper, access_mode NoInit>
  accessor(const buffer<T, Dims> &, handler &, const Mapper &mapper,
           detail::access_tag<Mode, NoInit, Target>) __CELERITY_MAP;
  template <class Mapper, access_mode M>
  accessor(const buffer<T, Dims> &, handler &, const Mapper &mapper,
           detail::access_tag<M, Mode, Target>, const property::no_init &) __CELERITY_MAP;
  accessor(const buffer<T, Dims> &, handler &);
  template <access_mode NoInit>
  accessor(const buffer<T, Dims> &, handler &, detail::access_tag<Mode, NoInit, Target>);
  template <access_mode M>
  accessor(const buffer<T, Dims> &, handler &, detail::access_tag<M, Mode, Target>,
           const property::no_init &);
  __CELERITY_SUBSCRIPTS(reference);
  __SYCL_ASSIGNABLE(accessor);
  T *get_pointer() const;
  template <int KernelDims>
  buffer_allocation_window<T, Dims> get_allocation_window(const partition<KernelDims> &) const;
};

template <class T, int Dims = 1> class local_accessor {
  __SYCL_STATE;

public:
  using value_type = T;
  local_accessor();
  local_accessor(handler &);
  local_accessor(const range<Dims> &allocation_size, handler &);
  __CELERITY_SUBSCRIPTS(T &);
  __SYCL_ASSIGNABLE(local_accessor);
  size_t size() const, byte_size() const;
  range<Dims> get_range() const;
  T *get_pointer() const;
};

template <class T, int Dims> class buffer {
  __SYCL_HANDLE(buffer);
  buffer();
  explicit buffer(const T *host_ptr, const range<Dims> &);
  buffer(const range<Dims> &);
  template <int N = Dims, __SYCL_IF(N == 0)> buffer(const T &value);
  const range<Dims> &get_range() const;
  template <access_mode Mode, target Target = target::device>
  accessor<T, Dims, Mode, Target> get_access(handler &) const;
  template <access_mode Mode, target Target = target::device, class Mapper>
  accessor<T, Dims, Mode, Target> get_access(handler &, Mapper mapper) const {
    return detail::map<Dims>(mapper), accessor<T, Dims, Mode, Target>();
  }
};

template <class T, int Dims> class buffer_snapshot {
  __SYCL_STATE;

public:
  __CELERITY_SUBSCRIPTS(const T &);
  id<Dims> get_offset() const;
  range<Dims> get_range() const;
  subrange<Dims> get_subrange() const;
  const T *get_data() const;
};

namespace experimental {
using celerity::buffer_snapshot;
enum class side_effect_order { sequential };

template <class T> class host_object {
  __SYCL_HANDLE(host_object);
  using instance_type = std::remove_reference_t<T>;
  template <class... Args> explicit host_object(Args &&...) {}
  host_object() {}
  host_object(host_object &);
};
template <class T> explicit host_object(T) -> host_object<T>;
template <class T> explicit host_object(std::reference_wrapper<T>) -> host_object<T &>;
explicit host_object() -> host_object<void>;

template <class T, side_effect_order Order = side_effect_order::sequential> class side_effect {
  __SYCL_STATE;

public:
  explicit side_effect(const host_object<T> &, handler &);
  std::add_lvalue_reference_t<T> operator*() const;
  std::add_pointer_t<T> operator->() const;
};
} // namespace experimental
} // namespace celerity
