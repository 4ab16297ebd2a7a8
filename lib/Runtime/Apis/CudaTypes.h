// The types that CudaRuntime.def names.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

#if CUDART_VERSION >= 13000
namespace hetcheck::runtime {

/// cudaMemcpy3DBatchAsync has five parameters in CUDA 12.8 and four in CUDA 13, under one symbol.
/// All are passed in registers and the first two agree, so handing on five serves both.
using BatchCopy = cudaError_t(std::size_t, cudaMemcpy3DBatchOp *, std::uintptr_t, std::uintptr_t,
                              std::uintptr_t);

} // namespace hetcheck::runtime
#endif
