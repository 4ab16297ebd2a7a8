// Further extensions of oneAPI that programs use without testing for them.
#pragma once
#include "math.hpp"
#include "queue.hpp"

namespace sycl::ext {
namespace oneapi::experimental {
using sycl::ceil, sycl::cos, sycl::exp, sycl::fabs, sycl::floor, sycl::fma, sycl::fmax, sycl::fmin,
    sycl::log, sycl::rsqrt, sycl::sin, sycl::sqrt, sycl::tanh, sycl::trunc;

enum class architecture : uint64_t { unknown };
namespace info::device {
__SYCL_INFO(architecture, experimental::architecture)
}

template <class T> class work_group_static {
  __SYCL_STATE;

public:
  work_group_static() = default;
  work_group_static(const work_group_static &) = delete;
  operator T &() const;
  T *operator&() const;
  template <class U = T> const work_group_static &operator=(const U &) const;
};

template <class Group> void submit(queue, Group &&group) { group(detail::any<handler>()); }
template <class Group> event submit_with_event(queue, Group &&group) {
  return group(detail::any<handler>()), event();
}
template <class Name = detail::auto_name, class Target, int Dims, class... Rest>
void nd_launch(Target &&, nd_range<Dims>, Rest &&...rest) {
  detail::launch<nd_item<Dims>>::with(rest...);
}
} // namespace oneapi::experimental

namespace intel::info::device {
__SYCL_INFO(device_id, uint32_t)
__SYCL_INFO(free_memory, uint64_t)
__SYCL_INFO(memory_bus_width, uint32_t)
__SYCL_INFO(memory_clock_rate, uint32_t)
} // namespace intel::info::device
} // namespace sycl::ext
