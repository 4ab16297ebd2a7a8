// What the tables of CUDA's entry points refer to.
#pragma once

#include <cuda.h>

#include "Apis/CudaTypes.h"
#include "Apis/Pitched.h"
#include "Hook.h"

namespace hetcheck::runtime::pitched {

/// The runtime and the driver agree on these two.
constexpr ErrorCodes errorCodes{cudaErrorInvalidValue, cudaErrorInitializationError};
static_assert(errorCodes.refused == CUDA_ERROR_INVALID_VALUE &&
              errorCodes.missing == CUDA_ERROR_NOT_INITIALIZED);

// The runtime does so, though its manual says bytes.
template <> inline constexpr bool ScalesPointerPosition<cudaMemcpy3DParms> = true;
template <> inline constexpr bool ScalesPointerPosition<cudaMemcpy3DPeerParms> = true;

constexpr MemoryTypes cudaTypes{CU_MEMORYTYPE_HOST, CU_MEMORYTYPE_DEVICE, CU_MEMORYTYPE_ARRAY};

template <size_t Index> Verdict driverNode(const char *name, const auto &...arguments) {
  return graphNode<Index, cudaTypes>(name, arguments...);
}

} // namespace hetcheck::runtime::pitched
