// PyTorch's warp operations. Programs that do not include them often define the same names.
#pragma once
#include "numbers.h"

#if defined(__CUDA__) || defined(__HIP__)
#ifdef __HIP__
#define __TORCH_WARP(name, mask, ...) name(__VA_ARGS__)
#else
#define __TORCH_WARP(name, mask, ...) name##_sync(mask, __VA_ARGS__)
__device__ inline unsigned ACTIVE_MASK() { return __activemask(); }
__device__ inline void WARP_SYNC(unsigned __mask = 0xffffffff) { __syncwarp(__mask); }
#endif
__device__ inline auto WARP_BALLOT(int __vote, unsigned __mask = 0xffffffff) {
  return __TORCH_WARP(__ballot, __mask, __vote);
}
#define __TORCH_SHUFFLE(name, intrinsic, lane) \
  template <class _Tp> \
  __device__ _Tp name(_Tp __value, lane __lane, int __width = warpSize, \
                      unsigned __mask = 0xffffffff) { \
    using _Moved = std::conditional_t<std::is_class_v<_Tp>, float, _Tp>; \
    return __TORCH_WARP(intrinsic, __mask, _Moved(__value), __lane, __width); \
  }
__TORCH_SHUFFLE(WARP_SHFL, __shfl, int)
__TORCH_SHUFFLE(WARP_SHFL_XOR, __shfl_xor, int)
__TORCH_SHUFFLE(WARP_SHFL_UP, __shfl_up, unsigned)
__TORCH_SHUFFLE(WARP_SHFL_DOWN, __shfl_down, unsigned)
template <class _Tp> __device__ _Tp doLdg(const _Tp *__address) { return *__address; }
#endif
