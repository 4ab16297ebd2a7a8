// PyTorch's streams, events, guards and device properties, for CUDA and for HIP.
#pragma once
#include "tensor.h"

#include <mutex>
#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_runtime_api.h>
#define __TORCH_GPU(name) hip##name
#define __TORCH_PROPERTIES hipDeviceProp_t
#else
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime_api.h>
#define __TORCH_GPU(name) cuda##name
#define __TORCH_PROPERTIES cudaDeviceProp
#endif

#define C10_CUDA_CHECK(...) \
  do { \
    TORCH_CHECK((__VA_ARGS__) == 0) \
  } while (0)
#define C10_CUDA_CHECK_WARN(...) static_cast<void>(__VA_ARGS__)
#define C10_CUDA_IGNORE_ERROR C10_CUDA_CHECK_WARN
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(__TORCH_GPU(GetLastError)())
#define C10_HIP_CHECK C10_CUDA_CHECK
#define C10_HIP_KERNEL_LAUNCH_CHECK C10_CUDA_KERNEL_LAUNCH_CHECK
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define AT_CUDA_DRIVER_CHECK C10_CUDA_CHECK
#define AT_CUDNN_CHECK C10_CUDA_CHECK
#define THCudaCheck C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK C10_CUDA_CHECK
#define TORCH_CUDASPARSE_CHECK C10_CUDA_CHECK

namespace c10::cuda {
class CUDAStream {
  uint64_t __state[2];

public:
  operator __TORCH_GPU(Stream_t)() const;
  __TORCH_GPU(Stream_t) stream() const;
  CUDAStream unwrap() const;
  DeviceIndex device_index() const;
  Device device() const;
  int64_t id() const;
  void synchronize() const;
  bool query() const, operator==(const CUDAStream &) const, operator!=(const CUDAStream &) const;
};
CUDAStream getCurrentCUDAStream(DeviceIndex = -1), getDefaultCUDAStream(DeviceIndex = -1),
    getStreamFromPool(bool = false, DeviceIndex = -1),
    getStreamFromExternal(__TORCH_GPU(Stream_t), DeviceIndex);
void setCurrentCUDAStream(CUDAStream), set_device(DeviceIndex), device_synchronize(),
    stream_synchronize(__TORCH_GPU(Stream_t));
DeviceIndex current_device(), device_count();
__TORCH_GPU(Error_t) SetDevice(DeviceIndex), MaybeSetDevice(DeviceIndex), GetDevice(DeviceIndex *);

__TORCH_GUARD(CUDAGuard);
__TORCH_GUARD(OptionalCUDAGuard);
class CUDAStreamGuard {
  uint64_t __state;

public:
  explicit CUDAStreamGuard(CUDAStream);
  ~CUDAStreamGuard();
  void reset_stream(CUDAStream);
};
namespace CUDACachingAllocator {
void *raw_alloc(size_t), *raw_alloc_with_stream(size_t, __TORCH_GPU(Stream_t)), raw_delete(void *),
    emptyCache();
}
} // namespace c10::cuda

namespace c10::hip {
using HIPStream = cuda::CUDAStream;
using HIPGuardMasqueradingAsCUDA = cuda::CUDAGuard;
using OptionalHIPGuardMasqueradingAsCUDA = cuda::OptionalCUDAGuard;
HIPStream getCurrentHIPStream(DeviceIndex = -1),
    getCurrentHIPStreamMasqueradingAsCUDA(DeviceIndex = -1);
} // namespace c10::hip

namespace at {
struct PhiloxCudaState {
  union Payload {
    uint64_t val;
    int64_t *ptr;
  } seed_, offset_;
  uint32_t offset_intragraph_;
  bool captured_;
};
struct CUDAGeneratorImpl {
  std::mutex mutex_;
  PhiloxCudaState philox_cuda_state(uint64_t);
  std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t);
  uint64_t current_seed() const;
};
struct Generator {
  std::mutex &mutex();
  template <class _Tp> _Tp *get() const;
};
template <class _Tp> _Tp *get_generator_or_default(const optional<Generator> &, const Generator &);
template <class _Tp> _Tp *check_generator(optional<Generator>);

namespace cuda {
__TORCH_PROPERTIES *getCurrentDeviceProperties(), *getDeviceProperties(DeviceIndex);
int warp_size();
int64_t getNumGPUs();
bool is_available();
#ifdef CUBLAS_API_H_
cublasHandle_t getCurrentCUDABlasHandle();
#endif
struct CUDAEvent {
  CUDAEvent(unsigned = 0);
  void record(), record(const CUDAStream &), block(const CUDAStream &), synchronize() const;
  bool query() const;
  float elapsed_time(const CUDAEvent &) const;
};
namespace detail {
const Generator &getDefaultCUDAGenerator(DeviceIndex = -1);
using native::canUse32BitIndexMath;
} // namespace detail
} // namespace cuda
} // namespace at

namespace torch::cuda {
bool is_available();
size_t device_count();
void synchronize(int64_t = -1);
} // namespace torch::cuda
