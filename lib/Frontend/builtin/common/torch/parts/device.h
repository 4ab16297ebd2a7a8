// What PyTorch offers to CUDA and HIP kernels: atomics for all its types and warp operations.
#pragma once
#include "streams.h"

#if defined(__CUDA__) || defined(__HIP__)
#define __TORCH_ATOMIC(result, name) \
  template <class _Tp> __device__ result name(_Tp *, std::common_type_t<_Tp>);
__TORCH_ATOMIC(_Tp, gpuAtomicAdd)
__TORCH_ATOMIC(_Tp, gpuAtomicMul)
__TORCH_ATOMIC(_Tp, gpuAtomicMax)
__TORCH_ATOMIC(_Tp, gpuAtomicMin)
__TORCH_ATOMIC(void, gpuAtomicAddNoReturn)
// As templates, these give way to a program's own.
#define __TORCH_ATOMIC_ADD(result, type) \
  template <int = 0> __device__ result atomicAdd(type *, type);
__TORCH_ATOMIC_ADD(at::Half, at::Half)
__TORCH_ATOMIC_ADD(at::BFloat16, at::BFloat16)
__TORCH_ATOMIC_ADD(void, uint8_t)
__TORCH_ATOMIC_ADD(void, int8_t)
__TORCH_ATOMIC_ADD(void, int16_t)
__TORCH_ATOMIC_ADD(void, int64_t)
__TORCH_ATOMIC_ADD(void, bool)

namespace at::native {
template <class _Tp, class _Index> __device__ void fastAtomicAdd(_Tp *, _Index, _Index, _Tp, bool);
}
namespace at::cuda::philox {
__host__ __device__ std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState);
}
#endif

namespace at::cuda {
template <class _Tp> C10_HOST_DEVICE _Tp ATenCeilDiv(_Tp __a, _Tp __b) {
  return ceil_div(__a, __b);
}
} // namespace at::cuda
