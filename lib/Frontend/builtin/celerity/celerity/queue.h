// Queues, command groups, reductions and hints.
#pragma once
#include "buffers.h"

namespace celerity {
namespace experimental {
class collective_group {
  __SYCL_STATE;

public:
  collective_group();
};
class collective_partition : public partition<1> {
public:
  MPI_Comm get_collective_mpi_comm() const;
  size_t get_node_index() const, get_num_nodes() const;
};
} // namespace experimental

namespace detail {
class unnamed_kernel;
class on_master_node_tag {};
class once_tag {};
class barrier_tag {};
class collective_tag {};
class collective_tag_factory {
public:
  operator collective_tag() const;
  collective_tag operator()(const experimental::collective_group &) const;
};
template <class T, int Dims, class Operation, bool WithExplicitIdentity>
class reduction_descriptor {
  __SYCL_STATE;

public:
  using reducer_type = sycl::reducer<T, Operation>;
};
template <class Partition, class Task> void run(Task &task) {
  if constexpr (std::is_invocable_v<Task &, Partition &>)
    task(any<Partition>());
  else
    task();
}
} // namespace detail
inline constexpr detail::on_master_node_tag on_master_node;
inline constexpr detail::once_tag once;
struct allow_by_ref_t {};
inline constexpr allow_by_ref_t allow_by_ref;

#define __CELERITY_LAUNCH(space, ...) \
  template <class Name = detail::unnamed_kernel, int Dims, class... Rest> \
  void parallel_for(__VA_ARGS__, Rest &&...rest) { \
    sycl::detail::launch<space<Dims>>::with(rest...); \
  }
class handler {
  __SYCL_STATE;

public:
  handler(const handler &) = delete;
  __CELERITY_LAUNCH(item, range<Dims> global_range)
  __CELERITY_LAUNCH(item, range<Dims> global_range, id<Dims> global_offset)
  __CELERITY_LAUNCH(nd_item, nd_range<Dims> execution_range)
  template <class Name = detail::unnamed_kernel, class... Rest>
  void parallel_for(size_t global_range, Rest &&...rest) {
    sycl::detail::launch<item<1>>::with(rest...);
  }
  template <class Task> void host_task(detail::on_master_node_tag, Task &&task) {
    detail::run<partition<0>>(task);
  }
  template <class Task> void host_task(detail::once_tag, Task &&task) {
    detail::run<partition<0>>(task);
  }
  template <class Task> void host_task(detail::collective_tag, Task &&task) {
    detail::run<experimental::collective_partition>(task);
  }
  template <int Dims, class Task> void host_task(range<Dims> global_range, Task &&task) {
    detail::run<partition<Dims>>(task);
  }
  template <int Dims, class Task>
  void host_task(range<Dims> global_range, id<Dims> global_offset, Task &&task) {
    detail::run<partition<Dims>>(task);
  }
};

template <class T, int Dims, __SYCL_COMBINER>
detail::reduction_descriptor<T, Dims, Operation, false>
reduction(const buffer<T, Dims> &, handler &, Operation, __SYCL_PROPERTIES) {
  return {};
}
template <class T, int Dims, __SYCL_COMBINER>
detail::reduction_descriptor<T, Dims, Operation, true> reduction(const buffer<T, Dims> &, handler &,
                                                                 detail::same_t<T> identity,
                                                                 Operation, __SYCL_PROPERTIES) {
  return {};
}

// The variable arguments are the parameters before the fenced object.
#define __CELERITY_FENCES(...) \
  template <class T> std::future<T> fence(__VA_ARGS__ const experimental::host_object<T> &); \
  template <class T, int Dims> \
  std::future<buffer_snapshot<T, Dims>> fence(__VA_ARGS__ const buffer<T, Dims> &); \
  template <class T, int Dims> \
  std::future<buffer_snapshot<T, Dims>> fence(__VA_ARGS__ const buffer<T, Dims> &, \
                                              const detail::same_t<subrange<Dims>> &)

class queue {
  __SYCL_HANDLE(queue);
  queue();
  template <class Group> void submit(Group &&group) { group(detail::any<handler>()); }
  void wait(), wait(detail::barrier_tag);
  __CELERITY_FENCES();
};

class distr_queue {
  __SYCL_HANDLE(distr_queue);
  distr_queue();
  template <class Devices> distr_queue(const Devices &) {}
  template <class Group> void submit(Group group) { group(detail::any<handler>()); }
  template <class Group> void submit(allow_by_ref_t, Group group) { group(detail::any<handler>()); }
  void slow_full_sync();
  __CELERITY_FENCES();
};

namespace experimental {
inline constexpr detail::collective_tag_factory collective;
inline constexpr detail::barrier_tag barrier;
enum class lookahead { none, automatic, infinite };
void set_lookahead(queue &, lookahead), flush(queue &);
__CELERITY_FENCES(distr_queue &, );

namespace hints {
class split_1d {};
class split_2d {};
class oversubscribe {
  size_t m_factor;
  __SYCL_STATE;

public:
  explicit oversubscribe(size_t factor);
};
} // namespace hints
template <class Hint> void hint(handler &, Hint &&);
template <int Dims> void constrain_split(handler &, const range<Dims> &constraint);
template <int Dims, class F> void for_each_item(const range<Dims> &, F &&f) {
  f(detail::any<item<Dims>>());
}
template <int Dims, class F> void for_each_item(const partition<Dims> &, F &&f) {
  f(detail::any<item<Dims>>());
}
} // namespace experimental

namespace debug {
template <class T, int Dims> void set_buffer_name(const buffer<T, Dims> &, const std::string &);
template <class T, int Dims> std::string get_buffer_name(const buffer<T, Dims> &);
void set_task_name(handler &, const std::string &);
} // namespace debug

namespace runtime {
template <class... Devices> void init(int *, char **[], const Devices &...) {}
void shutdown();
} // namespace runtime
} // namespace celerity
