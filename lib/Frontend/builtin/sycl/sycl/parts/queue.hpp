// Command groups, queues and unified shared memory.
#pragma once
#include "reductions.hpp"

// The commands that a handler and a queue both take. `form` declares one of them.
#define __SYCL_TYPED template <class T>
#define __SYCL_MEMORY_COMMANDS(form) \
  form(, memcpy, void *dest, const void *src, size_t count); \
  form(, memset, void *, int value, size_t count); \
  form(, prefetch, const void *, size_t count); \
  form(, mem_advise, const void *, size_t count, int); \
  form(__SYCL_TYPED, copy, const T *src, T *dest, size_t count); \
  form(__SYCL_TYPED, fill, void *, const T &pattern, size_t count); \
  form(, ext_oneapi_memcpy2d, void *dest, size_t destPitch, const void *src, size_t srcPitch, \
       size_t width, size_t height); \
  form(__SYCL_TYPED, ext_oneapi_copy2d, const T *src, size_t srcPitch, T *dest, size_t destPitch, \
       size_t width, size_t height); \
  form(, ext_oneapi_memset2d, void *dest, size_t destPitch, int value, size_t width, \
       size_t height); \
  form(__SYCL_TYPED, ext_oneapi_fill2d, void *dest, size_t destPitch, const T &pattern, \
       size_t width, size_t height)
#define __SYCL_ACCESSOR_COMMANDS(result) \
  template <class Source, class Destination> result copy(Source src, Destination dest); \
  template <class Accessor> result fill(Accessor, const typename Accessor::value_type &); \
  template <class Accessor> result update_host(Accessor)
#define __SYCL_HANDLER_COMMAND(head, name, ...) head void name(__VA_ARGS__)
#define __SYCL_QUEUE_COMMAND(head, name, ...) \
  head event name(__VA_ARGS__); \
  head event name(__VA_ARGS__, event); \
  head event name(__VA_ARGS__, const std::vector<event> &)

#define __SYCL_KERNEL template <class Name = detail::auto_name, class... Rest>
#define __SYCL_ND_KERNEL template <class Name = detail::auto_name, int Dims, class... Rest>
#define __SYCL_RUN(result, ...) \
  { \
    return detail::launch<__VA_ARGS__>::with(rest...), result(); \
  }
// The variable arguments are the parameters between the range and the reductions.
#define __SYCL_LAUNCHES(result, ...) \
  __SYCL_KERNEL result single_task(__VA_ARGS__ Rest &&...rest) __SYCL_RUN(result, ) \
      __SYCL_KERNEL result parallel_for(range<1>, __VA_ARGS__ Rest &&...rest) \
          __SYCL_RUN(result, item<1>) \
              __SYCL_KERNEL result parallel_for(range<2>, __VA_ARGS__ Rest &&...rest) \
                  __SYCL_RUN(result, item<2>) \
                      __SYCL_KERNEL result parallel_for(range<3>, __VA_ARGS__ Rest &&...rest) \
                          __SYCL_RUN(result, item<3>) __SYCL_ND_KERNEL result parallel_for( \
                              nd_range<Dims>, __VA_ARGS__ Rest &&...rest) \
                              __SYCL_RUN(result, nd_item<Dims>)

namespace sycl {
namespace detail {
class auto_name;
}

class interop_handle {
  __SYCL_STATE;

public:
  backend get_backend() const;
};

class handler {
  __SYCL_STATE;

public:
  handler(const handler &) = delete;
  void depends_on(event), depends_on(const std::vector<event> &);
  void ext_oneapi_barrier(), ext_oneapi_barrier(const std::vector<event> &);
  void use_kernel_bundle(const kernel_bundle<bundle_state::executable> &);
  template <class Accessor> void require(Accessor);
  template <auto &Name> void set_specialization_constant(__SYCL_SPECIALIZATION(Name));
  __SYCL_MEMORY_COMMANDS(__SYCL_HANDLER_COMMAND);
  __SYCL_ACCESSOR_COMMANDS(void);
  __SYCL_LAUNCHES(void, );
  __SYCL_ND_KERNEL void parallel_for_work_group(range<Dims>, Rest &&...rest)
      __SYCL_RUN(void, group<Dims>);
  template <class Task> void host_task(Task &&task) {
    if constexpr (std::is_invocable_v<Task>)
      task();
    else
      task(detail::any<interop_handle>());
  }
};

#define __SYCL_QUEUE(head, ...) \
  head explicit queue(__VA_ARGS__, __SYCL_PROPERTIES); \
  head explicit queue(__VA_ARGS__, const async_handler &, __SYCL_PROPERTIES)
class queue {
  __SYCL_HANDLE(queue);
  __SYCL_QUERIES;
  queue();
  explicit queue(const property_list &);
  explicit queue(const async_handler &, __SYCL_PROPERTIES);
  __SYCL_QUEUE(, const device &);
  __SYCL_QUEUE(, const context &, const device &);
  __SYCL_SELECTOR explicit queue(const Selector &, __SYCL_PROPERTIES) {}
  __SYCL_SELECTOR explicit queue(const Selector &, const async_handler &, __SYCL_PROPERTIES) {}
  __SYCL_SELECTOR explicit queue(const context &, const Selector &, __SYCL_PROPERTIES) {}
  context get_context() const;
  device get_device() const;
  bool is_in_order() const, ext_oneapi_empty() const;
  void wait(), wait_and_throw(), throw_asynchronous();
  event ext_oneapi_submit_barrier(), ext_oneapi_submit_barrier(const std::vector<event> &);
  template <class Group> event submit(Group group) {
    return group(detail::any<handler>()), event();
  }
  template <class Group> event submit(Group group, queue &) {
    return group(detail::any<handler>()), event();
  }
  __SYCL_MEMORY_COMMANDS(__SYCL_QUEUE_COMMAND);
  __SYCL_ACCESSOR_COMMANDS(event);
  __SYCL_LAUNCHES(event, );
  __SYCL_LAUNCHES(event, std::initializer_list<event>, );
};

#define __SYCL_ALLOCATOR(name, ...) \
  void *name(__VA_ARGS__, __SYCL_PROPERTIES); \
  template <class T> T *name(__VA_ARGS__, __SYCL_PROPERTIES)
#define __SYCL_ALLOCATORS(kind, ...) \
  __SYCL_ALLOCATOR(malloc##kind, size_t count, __VA_ARGS__); \
  __SYCL_ALLOCATOR(aligned_alloc##kind, size_t alignment, size_t count, __VA_ARGS__)
__SYCL_ALLOCATORS(_device, const queue &);
__SYCL_ALLOCATORS(_device, const device &, const context &);
__SYCL_ALLOCATORS(_shared, const queue &);
__SYCL_ALLOCATORS(_shared, const device &, const context &);
__SYCL_ALLOCATORS(_host, const queue &);
__SYCL_ALLOCATORS(_host, const context &);
__SYCL_ALLOCATORS(, const queue &, usm::alloc);
__SYCL_ALLOCATORS(, const device &, const context &, usm::alloc);
void free(void *, const queue &), free(void *, const context &);
usm::alloc get_pointer_type(const void *, const context &);
device get_pointer_device(const void *, const context &);

template <class T, usm::alloc Kind, size_t Alignment = 0> class usm_allocator {
  __SYCL_STATE;

public:
  using value_type = T;
  template <class U> struct rebind {
    using other = usm_allocator<U, Kind, Alignment>;
  };
  usm_allocator(const queue &, __SYCL_PROPERTIES);
  usm_allocator(const context &, const device &, __SYCL_PROPERTIES);
  template <class U> usm_allocator(const usm_allocator<U, Kind, Alignment> &);
  T *allocate(size_t);
  void deallocate(T *, size_t);
  friend bool operator==(const usm_allocator &, const usm_allocator &),
  operator!=(const usm_allocator &, const usm_allocator &);
};

enum class stream_manipulator {
  dec,
  hex,
  oct,
  noshowbase,
  showbase,
  noshowpos,
  showpos,
  endl,
  flush,
  fixed,
  scientific
};
inline constexpr auto dec = stream_manipulator::dec, hex = stream_manipulator::hex,
                      endl = stream_manipulator::endl, flush = stream_manipulator::flush,
                      fixed = stream_manipulator::fixed,
                      scientific = stream_manipulator::scientific;
stream_manipulator setprecision(int), setw(int);
class stream {
  __SYCL_STATE;

public:
  stream(size_t, size_t, handler &, __SYCL_PROPERTIES);
};
template <class T> const stream &operator<<(const stream &, const T &);
} // namespace sycl
