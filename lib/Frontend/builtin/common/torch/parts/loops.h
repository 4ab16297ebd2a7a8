// PyTorch's grid-stride loop. Programs that do not include it often define the same names.
#pragma once
#include "macros.h"

// The counter has 64 bits whatever the type of the index, so that its last step cannot overflow.
#define CUDA_KERNEL_LOOP_TYPE(index, count, type) \
  int64_t _i_n_d_e_x = int64_t(blockIdx.x) * blockDim.x + threadIdx.x; \
  for (type index = _i_n_d_e_x; _i_n_d_e_x < (count); \
       _i_n_d_e_x += blockDim.x * gridDim.x, index = _i_n_d_e_x)
#define CUDA_KERNEL_LOOP(index, count) CUDA_KERNEL_LOOP_TYPE(index, count, int)

namespace at::cuda::detail {
constexpr int CUDA_NUM_THREADS = 1024;
inline int GET_BLOCKS(int64_t __count, int64_t __threads = CUDA_NUM_THREADS) {
  TORCH_CHECK(__count > 0)
  return static_cast<int>((__count - 1) / __threads + 1);
}
} // namespace at::cuda::detail
