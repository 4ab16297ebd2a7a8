// Execution and memory spaces, layouts and memory traits. All GPUs' spaces are CUDA's.
#pragma once
namespace Kokkos {
template <__model::Order _Order> struct __Layout {
  using array_layout = __Layout;
  static constexpr __model::Order __order = _Order;
  size_t dimension[8], stride[8] = {};

  explicit __Layout(size_t a = 0, size_t b = 0, size_t c = 0, size_t d = 0, size_t e = 0,
                    size_t f = 0, size_t g = 0, size_t h = 0)
      : dimension{a, b, c, d, e, f, g, h} {
    if constexpr (_Order == __model::strided) {
      dimension[1] = c, dimension[2] = e, dimension[3] = g;
      stride[0] = b, stride[1] = d, stride[2] = f, stride[3] = h;
    }
  }
};
using LayoutLeft = __Layout<__model::left>;
using LayoutRight = __Layout<__model::right>;
using LayoutStride = __Layout<__model::strided>;

enum MemoryTraitsFlags { Unmanaged = 1, RandomAccess = 2, Atomic = 4, Restrict = 8, Aligned = 16 };
template <unsigned _Flags = 0> struct MemoryTraits {
  using memory_traits = MemoryTraits;
  static constexpr bool is_unmanaged = _Flags & Unmanaged, is_atomic = _Flags & Atomic,
                        is_random_access = _Flags & RandomAccess;
};
using MemoryManaged = MemoryTraits<0>;
using MemoryUnmanaged = MemoryTraits<Unmanaged>;
using MemoryRandomAccess = MemoryTraits<Unmanaged | RandomAccess>;

template <class _Execution, class _Memory> struct Device {
  using execution_space = _Execution;
  using memory_space = _Memory;
  using device_type = Device;
};

template <__model::Processor> struct __ExecutionSpace;
using Cuda = __ExecutionSpace<__model::device>;
using OpenMP = __ExecutionSpace<__model::host_threads>;
using Serial = __ExecutionSpace<__model::one_host_thread>;

template <__model::Memory _Memory> struct __MemorySpace {
  static constexpr __model::Memory __memory = _Memory;
  using memory_space = __MemorySpace;
  using execution_space =
      std::conditional_t<_Memory == __model::host_memory || _Memory == __model::pinned_memory,
                         OpenMP, Cuda>;
  using device_type = Device<execution_space, memory_space>;
  using size_type = unsigned;
  static const char *name();
};
using HostSpace = __MemorySpace<__model::host_memory>;
using CudaSpace = __MemorySpace<__model::device_memory>;
using CudaUVMSpace = __MemorySpace<__model::managed_memory>;
using CudaHostPinnedSpace = __MemorySpace<__model::pinned_memory>;

/// Each request gets memory of its own, so what was reserved for them all is not checked.
template <class _Execution> struct ScratchMemorySpace {
  static constexpr __model::Memory __memory = __model::device_memory;
  using memory_space = ScratchMemorySpace;
  using execution_space = _Execution;
  using device_type = Device<_Execution, ScratchMemorySpace>;
  using size_type = unsigned;
  bool __is_of_thread = false;

  void *get_shmem(size_t bytes, int = 0) const { return __model::scratch(bytes, __is_of_thread); }
  void *get_shmem_aligned(size_t bytes, ptrdiff_t, int = 0) const { return get_shmem(bytes); }
};

template <__model::Processor _Processor> struct __ExecutionSpace {
  static constexpr __model::Processor __processor = _Processor;
  using execution_space = __ExecutionSpace;
  using memory_space = std::conditional_t<_Processor == __model::device, CudaSpace, HostSpace>;
  using array_layout = std::conditional_t<_Processor == __model::device, LayoutLeft, LayoutRight>;
  using device_type = Device<execution_space, memory_space>;
  using scratch_memory_space = ScratchMemorySpace<execution_space>;
  using size_type = unsigned;
  cudaStream_t __stream = nullptr;

  __ExecutionSpace() = default;
  __ExecutionSpace(cudaStream_t stream, bool = false) : __stream(stream) {}
  cudaStream_t cuda_stream() const { return __stream; }
  template <class... _Label> void fence(const _Label &...) const {
    if (_Processor == __model::device) __model::fence(__stream);
  }
  static int concurrency(), cuda_device();
  static const char *name();
  static void print_configuration(std::ostream &, bool = false) {}
};

using DefaultExecutionSpace = Cuda;
using DefaultHostExecutionSpace = OpenMP;
using Threads = OpenMP;
using SharedSpace = CudaUVMSpace;
using SharedHostPinnedSpace = CudaHostPinnedSpace;
using AnonymousSpace = CudaSpace;
using HIP = Cuda;
using HIPSpace = CudaSpace;
using HIPManagedSpace = CudaUVMSpace;
using HIPHostPinnedSpace = CudaHostPinnedSpace;
using SYCL = Cuda;
using SYCLDeviceUSMSpace = CudaSpace;
using SYCLSharedUSMSpace = CudaUVMSpace;
using SYCLHostUSMSpace = CudaHostPinnedSpace;
constexpr bool has_shared_space = true, has_shared_host_pinned_space = true;

template <class _Tp> struct is_execution_space : std::false_type {};
template <__model::Processor _Processor>
struct is_execution_space<__ExecutionSpace<_Processor>> : std::true_type {};
template <class _Tp> constexpr bool is_execution_space_v = is_execution_space<_Tp>::value;
template <class _Tp> struct is_memory_space : std::false_type {};
template <__model::Memory _Memory>
struct is_memory_space<__MemorySpace<_Memory>> : std::true_type {};
template <class _Tp> constexpr bool is_memory_space_v = is_memory_space<_Tp>::value;

template <class _From, class _To> struct SpaceAccessibility {
  static constexpr __model::Memory __to = _To::memory_space::__memory;
  static constexpr bool accessible =
      __to != (_From::execution_space::__processor == __model::device ? __model::host_memory
                                                                      : __model::device_memory);
  static constexpr bool assignable = _From::memory_space::__memory == __to, deepcopy = true;
};

namespace Experimental {
using Kokkos::HIP, Kokkos::HIPHostPinnedSpace, Kokkos::HIPManagedSpace, Kokkos::HIPSpace,
    Kokkos::SYCL, Kokkos::SYCLDeviceUSMSpace, Kokkos::SYCLHostUSMSpace, Kokkos::SYCLSharedUSMSpace;
template <class _Space, class... _Weights>
std::array<_Space, sizeof...(_Weights)> partition_space(const _Space &, _Weights...) {
  return {(void(_Weights()), _Space(__model::new_stream()))...};
}
} // namespace Experimental

inline const char *__text_of(const char *label) { return label; }
inline const char *__text_of(const std::string &) { return nullptr; }
template <class _Tp> constexpr bool __is_label = std::is_convertible_v<const _Tp &, std::string>;

template <class _Space = CudaSpace, class _Label>
void *kokkos_malloc(const _Label &label, size_t bytes) {
  return __model::allocate(_Space::memory_space::__memory, __text_of(label), bytes, 1, false);
}
template <class _Space = CudaSpace> void *kokkos_malloc(size_t bytes) {
  return __model::allocate(_Space::memory_space::__memory, nullptr, bytes, 1, false);
}
template <class _Space = CudaSpace> void kokkos_free(void *memory) {
  __model::fence_all();
  __model::release(memory);
}
} // namespace Kokkos
