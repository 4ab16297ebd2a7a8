// PyTorch's streams and device properties for Intel's GPUs, which SYCL programs.
#pragma once
#include "tensor.h"

#include <sycl/sycl.hpp>

namespace c10::xpu {
class XPUStream {
  uint64_t __state[2];

public:
  sycl::queue &queue() const;
  operator sycl::queue &() const;
  DeviceIndex device_index() const;
  void synchronize() const;
};
XPUStream getCurrentXPUStream(DeviceIndex = -1);
DeviceIndex current_device(), device_count();
sycl::device &get_raw_device(DeviceIndex);
sycl::context &get_device_context();

struct DeviceProp {
  std::string name;
  size_t max_work_group_size;
  uint32_t max_compute_units, max_num_sub_groups, global_mem_cache_line_size, gpu_eu_count,
      gpu_eu_count_per_subslice, gpu_eu_simd_width, gpu_hw_threads_per_eu,
      preferred_vector_width_char, preferred_vector_width_short, preferred_vector_width_int,
      preferred_vector_width_long, preferred_vector_width_half, preferred_vector_width_float,
      preferred_vector_width_double, native_vector_width_char, native_vector_width_short,
      native_vector_width_int, native_vector_width_long, native_vector_width_half,
      native_vector_width_float, native_vector_width_double;
  uint64_t local_mem_size, global_mem_size;
  std::vector<size_t> sub_group_sizes;
  bool has_fp16, has_fp64, has_atomic64;
};
} // namespace c10::xpu

namespace at::xpu {
DeviceProp *getCurrentDeviceProperties(), *getDeviceProperties(DeviceIndex);
}
