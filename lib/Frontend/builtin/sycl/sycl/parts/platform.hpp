// Platforms, devices, contexts, events and errors.
#pragma once
#include "ranges.hpp"

namespace sycl {
class device;
class platform;
class context;

enum class backend {
  host,
  opencl,
  ext_oneapi_level_zero,
  ext_oneapi_cuda,
  all,
  ext_oneapi_hip = 6
};
std::ostream &operator<<(std::ostream &, backend);
enum class aspect {
  host,
  cpu,
  gpu,
  accelerator,
  custom,
  fp16,
  fp64,
  image = 9,
  online_compiler,
  online_linker,
  queue_profiling,
  usm_device_allocations,
  usm_host_allocations,
  usm_shared_allocations,
  usm_system_allocations = 17,
  usm_atomic_host_allocations = 26,
  usm_atomic_shared_allocations,
  atomic64,
  host_debuggable = 32,
  emulated = 40
};
enum class errc {
  success,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch
};
enum class bundle_state { input, object, executable };

namespace info {
enum class device_type {
  cpu = 3,
  gpu = 2,
  accelerator = 5,
  all = 1,
  custom = 0x10000,
  automatic,
  host
};
enum class local_mem_type { none, local, global };
enum class global_mem_cache_type { none, read_only, read_write };
enum class event_command_status { submitted = 2, running = 1, complete = 0 };
#define __SYCL_INFO(name, ...) \
  struct name { \
    using return_type = __VA_ARGS__; \
  };
// clang-format off
namespace platform {
__SYCL_INFO(name, std::string) __SYCL_INFO(vendor, std::string) __SYCL_INFO(version, std::string)
__SYCL_INFO(profile, std::string) __SYCL_INFO(extensions, std::vector<std::string>)
}
namespace device {
using platform::name, platform::vendor, platform::version, platform::profile, platform::extensions;
__SYCL_INFO(driver_version, std::string) __SYCL_INFO(opencl_c_version, std::string)
__SYCL_INFO(backend_version, std::string) __SYCL_INFO(device_type, info::device_type)
__SYCL_INFO(vendor_id, uint32_t) __SYCL_INFO(max_compute_units, uint32_t)
__SYCL_INFO(max_work_item_dimensions, uint32_t) __SYCL_INFO(max_work_group_size, size_t)
__SYCL_INFO(max_num_sub_groups, uint32_t) __SYCL_INFO(sub_group_sizes, std::vector<size_t>)
__SYCL_INFO(max_clock_frequency, uint32_t) __SYCL_INFO(address_bits, uint32_t)
__SYCL_INFO(max_mem_alloc_size, uint64_t) __SYCL_INFO(mem_base_addr_align, uint32_t)
__SYCL_INFO(global_mem_size, uint64_t) __SYCL_INFO(global_mem_cache_size, uint64_t)
__SYCL_INFO(global_mem_cache_line_size, uint32_t) __SYCL_INFO(local_mem_size, uint64_t)
__SYCL_INFO(global_mem_cache_type, info::global_mem_cache_type)
__SYCL_INFO(local_mem_type, info::local_mem_type) __SYCL_INFO(max_constant_buffer_size, uint64_t)
__SYCL_INFO(max_parameter_size, size_t) __SYCL_INFO(profiling_timer_resolution, size_t)
__SYCL_INFO(host_unified_memory, bool) __SYCL_INFO(image_support, bool)
__SYCL_INFO(is_available, bool) __SYCL_INFO(error_correction_support, bool)
__SYCL_INFO(usm_device_allocations, bool) __SYCL_INFO(usm_host_allocations, bool)
__SYCL_INFO(usm_shared_allocations, bool) __SYCL_INFO(image2d_max_width, size_t)
__SYCL_INFO(image2d_max_height, size_t) __SYCL_INFO(aspects, std::vector<aspect>)
__SYCL_INFO(preferred_vector_width_char, uint32_t) __SYCL_INFO(preferred_vector_width_int, uint32_t)
__SYCL_INFO(preferred_vector_width_float, uint32_t) __SYCL_INFO(native_vector_width_int, uint32_t)
__SYCL_INFO(preferred_vector_width_double, uint32_t) __SYCL_INFO(native_vector_width_float, uint32_t)
__SYCL_INFO(native_vector_width_double, uint32_t) __SYCL_INFO(partition_max_sub_devices, uint32_t)
__SYCL_INFO(atomic_memory_order_capabilities, std::vector<memory_order>)
__SYCL_INFO(atomic_memory_scope_capabilities, std::vector<memory_scope>)
__SYCL_INFO(platform, sycl::platform)
template <int Dims = 3> __SYCL_INFO(max_work_item_sizes, range<Dims>)
}
namespace context { __SYCL_INFO(devices, std::vector<sycl::device>) }
namespace queue { __SYCL_INFO(device, sycl::device) __SYCL_INFO(context, sycl::context) }
namespace event { __SYCL_INFO(command_execution_status, event_command_status) }
namespace event_profiling {
__SYCL_INFO(command_submit, uint64_t) __SYCL_INFO(command_start, uint64_t)
__SYCL_INFO(command_end, uint64_t)
}
namespace kernel_device_specific {
__SYCL_INFO(work_group_size, size_t) __SYCL_INFO(preferred_work_group_size_multiple, size_t)
__SYCL_INFO(max_sub_group_size, uint32_t) __SYCL_INFO(private_mem_size, size_t)
}
// clang-format on
} // namespace info
#define __SYCL_QUERIES \
  template <class Param, class... Args> \
  typename Param::return_type get_info(const Args &...) const; \
  backend get_backend() const; \
  bool is_host() const

std::error_code make_error_code(errc);
class exception : public virtual std::exception {
  __SYCL_STATE;

public:
  exception(std::error_code, const std::string & = {});
  const char *what() const noexcept override;
  const std::error_code &code() const;
  const std::error_category &category() const;
};
class exception_list {
  __SYCL_STATE;

public:
  size_t size() const;
  const std::exception_ptr *begin() const, *end() const;
};
using async_handler = std::function<void(exception_list)>;

int default_selector_v(const device &), gpu_selector_v(const device &),
    cpu_selector_v(const device &), accelerator_selector_v(const device &);
class device_selector {
public:
  virtual ~device_selector();
  virtual int operator()(const device &) const;
  device select_device() const;
};
class default_selector : public device_selector {};
class gpu_selector : public device_selector {};
class cpu_selector : public device_selector {};
class accelerator_selector : public device_selector {};
class host_selector : public device_selector {};
template <class... Aspects> default_selector aspect_selector(Aspects...);
template <aspect... Aspects> default_selector aspect_selector();
#define __SYCL_SELECTOR \
  template <class Selector, __SYCL_IF(std::is_invocable_r_v<int, const Selector &, const device &>)>

class device {
  __SYCL_HANDLE(device);
  __SYCL_QUERIES;
  device();
  __SYCL_SELECTOR explicit device(const Selector &) {}
  bool is_cpu() const, is_gpu() const, is_accelerator() const, has(aspect) const,
      has_extension(const std::string &) const;
  platform get_platform() const;
  static std::vector<device> get_devices(info::device_type = info::device_type::all);
};

class platform {
  __SYCL_HANDLE(platform);
  __SYCL_QUERIES;
  platform();
  __SYCL_SELECTOR explicit platform(const Selector &) {}
  bool has(aspect) const;
  std::vector<device> get_devices(info::device_type = info::device_type::all) const;
  static std::vector<platform> get_platforms();
};

#define __SYCL_CONTEXT(...) \
  explicit context(__VA_ARGS__, __SYCL_PROPERTIES); \
  context(__VA_ARGS__, async_handler, __SYCL_PROPERTIES)
class context {
  __SYCL_HANDLE(context);
  __SYCL_QUERIES;
  explicit context(__SYCL_PROPERTIES);
  __SYCL_CONTEXT(const device &);
  __SYCL_CONTEXT(const platform &);
  __SYCL_CONTEXT(const std::vector<device> &);
  platform get_platform() const;
  std::vector<device> get_devices() const;
};

class event {
  __SYCL_HANDLE(event);
  __SYCL_QUERIES;
  event();
  void wait(), wait_and_throw();
  static void wait(const std::vector<event> &), wait_and_throw(const std::vector<event> &);
  std::vector<event> get_wait_list();
  template <class Param> typename Param::return_type get_profiling_info() const;
};

class kernel_id {
  __SYCL_STATE;
};
class kernel {
  __SYCL_HANDLE(kernel);
  __SYCL_QUERIES;
};
#define __SYCL_SPECIALIZATION(name) typename std::remove_reference_t<decltype(name)>::value_type
template <bundle_state> class kernel_bundle {
  __SYCL_HANDLE(kernel_bundle);
  kernel get_kernel(const kernel_id &) const;
  template <auto &Name> void set_specialization_constant(__SYCL_SPECIALIZATION(Name));
};
kernel_bundle<bundle_state::executable> build(const kernel_bundle<bundle_state::input> &,
                                              const property_list & = {});
template <class Name> kernel_id get_kernel_id();
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &, const std::vector<kernel_id> & = {});
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &, const std::vector<device> &,
                                       const std::vector<kernel_id> &);

template <class T> class specialization_id {
  T value;

public:
  using value_type = T;
  template <class... Args> explicit constexpr specialization_id(Args... args) : value(args...) {}
};
class kernel_handler {
  __SYCL_STATE;

public:
  template <auto &Name> __SYCL_SPECIALIZATION(Name) get_specialization_constant();
};
} // namespace sycl

template <> struct std::is_error_code_enum<sycl::errc> : std::true_type {};
template <> struct std::hash<sycl::device> {
  size_t operator()(const sycl::device &) const;
};
