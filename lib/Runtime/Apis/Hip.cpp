// HIP on AMD's runtime. On NVIDIA's, HIP's calls are inline wrappers of CUDA's.
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#include "Apis/Pitched.h"
#include "Hook.h"
#include "Objects.h"

namespace hetcheck::runtime {
namespace {

using namespace pitched;

constexpr ErrorCodes errorCodes{hipErrorInvalidValue, hipErrorNotInitialized};

bool hasVersionOfHeaders(const void *runtime) {
  const LoadedObjects objects = loadedObjects();
  const LoadedObject *library = objectAt(objects, runtime);
  // Tools that bundle a library change its name and may add the minor versions.
  const std::string major = ".so." + std::to_string(HIP_VERSION_MAJOR) + '.';
  return library && (library->soname + '.').find(major) != std::string::npos;
}

/// The layout of the driver-style structs and the numbers of the memory types are those of one
/// major version. Reading another's would give false alarms.
bool callsVersionOfHeaders() {
  // This function only marks the runtime. Calling it could initialise that, or set its last error.
  static constinit NextFunction marker("hipRuntimeGetVersion");
  static constinit std::atomic<const void *> lastMatch = nullptr;
  static constinit std::atomic<const void *> lastMismatch = nullptr;
  const void *runtime = marker.besideCallee<void>();
  if (runtime == lastMismatch || !runtime) return false;
  if (runtime == lastMatch) return true;
  const bool matches = hasVersionOfHeaders(runtime);
  (matches ? lastMatch : lastMismatch) = runtime;
  return matches;
}

constexpr MemoryTypes hipTypes{hipMemoryTypeHost, hipMemoryTypeDevice, hipMemoryTypeArray};

Verdict hipDriverCopy(const char *name, const auto *copy, auto...) {
  return callsVersionOfHeaders() ? driverCopy<hipTypes>(name, copy) : unreadable();
}

template <size_t Index> Verdict hipDriverNode(const char *name, const auto &...arguments) {
  return callsVersionOfHeaders() ? graphNode<Index, hipTypes>(name, arguments...) : unreadable();
}

template <typename... Rest> using Allocator = hipError_t(void **, size_t, Rest...);
using PoolAllocator = Allocator<hipMemPool_t, hipStream_t>;
using PitchAllocator = hipError_t(void **, size_t *, size_t, size_t);

} // namespace

// Headers overload allocators with templates, and more of them with each release, so the types of
// all that return a plain pointer are spelt out.
HETCHECK_HOOK(hipMalloc, Allocator<>, 2, Acquire, allocated<Owner::Hip>)
HETCHECK_HOOK(hipMallocManaged, Allocator<unsigned>, 3, Acquire, allocated<Owner::Hip>)
HETCHECK_HOOK(hipMallocAsync, Allocator<hipStream_t>, 3, Acquire, allocated<Owner::Hip>)
HETCHECK_HOOK(hipMallocFromPoolAsync, PoolAllocator, 4, Acquire, allocated<Owner::Hip>)
HETCHECK_HOOK(hipHostMalloc, Allocator<unsigned>, 3, Acquire, allocatedOnHost<Owner::Hip>)
HETCHECK_HOOK(hipHostAlloc, Allocator<unsigned>, 3, Acquire, allocatedOnHost<Owner::Hip>)
HETCHECK_HOOK(hipMallocHost, Allocator<>, 2, Acquire, allocatedOnHost<Owner::Hip>)
HETCHECK_HOOK(hipMemAllocHost, Allocator<>, 2, Acquire, allocatedOnHost<Owner::Hip>)
HETCHECK_HOOK(hipExtMallocWithFlags, Allocator<unsigned>, 3, Acquire, allocated<Owner::Hip>)
HETCHECK_HOOK(hipMallocPitch, PitchAllocator, 4, Acquire, allocatedPitched<Owner::Hip>)

/// `symbol` has the type of `declared`.
#define HETCHECK_HIP(symbol, declared, arity, moment, observer)                                    \
  HETCHECK_HOOK(symbol, decltype(declared), arity, moment, observer)
HETCHECK_HIP(hipMemAllocPitch, hipMemAllocPitch, 5, Acquire, allocatedPitched<Owner::Hip>)
HETCHECK_HIP(hipMalloc3D, hipMalloc3D, 2, Acquire, allocated3D<Owner::Hip>)
HETCHECK_HIP(hipMallocArray, hipMallocArray, 5, Acquire, allocatedArray<Owner::Hip>)
HETCHECK_HIP(hipMalloc3DArray, hipMalloc3DArray, 4, Acquire, allocatedArray3D<Owner::Hip>)
HETCHECK_HIP(hipArrayCreate, hipArrayCreate, 2, Acquire, createdArray<Owner::Hip>)
HETCHECK_HIP(hipArray3DCreate, hipArray3DCreate, 2, Acquire, createdArray<Owner::Hip>)
HETCHECK_HIP(hipFree, hipFree, 1, Release, freeing)
HETCHECK_HIP(hipFreeAsync, hipFreeAsync, 2, Release, freeing)
HETCHECK_HIP(hipHostFree, hipFree, 1, Release, freeing)
HETCHECK_HIP(hipFreeHost, hipFree, 1, Release, freeing)
HETCHECK_HIP(hipFreeArray, hipFreeArray, 1, Release, removeHandle)
HETCHECK_HIP(hipArrayDestroy, hipArrayDestroy, 1, Release, removeHandle)
HETCHECK_HIP(hipDeviceReset, hipDeviceReset, 0, Release, resetting<Owner::Hip>)
HETCHECK_HIP(hipMemcpy2D, hipMemcpy2D, 7, Copy, copy2D)
HETCHECK_HIP(hipMemcpy2D_spt, hipMemcpy2D, 7, Copy, copy2D)
HETCHECK_HIP(hipMemcpy2DAsync, hipMemcpy2DAsync, 8, Copy, copy2D)
HETCHECK_HIP(hipMemcpy2DAsync_spt, hipMemcpy2DAsync, 8, Copy, copy2D)
HETCHECK_HIP(hipMemcpy2DToArray, hipMemcpy2DToArray, 8, Copy, copy2DToArray)
HETCHECK_HIP(hipMemcpy2DToArray_spt, hipMemcpy2DToArray, 8, Copy, copy2DToArray)
HETCHECK_HIP(hipMemcpy2DToArrayAsync, hipMemcpy2DToArrayAsync, 9, Copy, copy2DToArray)
HETCHECK_HIP(hipMemcpy2DToArrayAsync_spt, hipMemcpy2DToArrayAsync, 9, Copy, copy2DToArray)
HETCHECK_HIP(hipMemcpy2DFromArray, hipMemcpy2DFromArray, 8, Copy, copy2DFromArray)
HETCHECK_HIP(hipMemcpy2DFromArray_spt, hipMemcpy2DFromArray, 8, Copy, copy2DFromArray)
HETCHECK_HIP(hipMemcpy2DFromArrayAsync, hipMemcpy2DFromArrayAsync, 9, Copy, copy2DFromArray)
HETCHECK_HIP(hipMemcpy2DFromArrayAsync_spt, hipMemcpy2DFromArrayAsync, 9, Copy, copy2DFromArray)
HETCHECK_HIP(hipMemcpy3D, hipMemcpy3D, 1, Copy, copy3D)
HETCHECK_HIP(hipMemcpy3D_spt, hipMemcpy3D, 1, Copy, copy3D)
HETCHECK_HIP(hipMemcpy3DAsync, hipMemcpy3DAsync, 2, Copy, copy3D)
HETCHECK_HIP(hipMemcpy3DAsync_spt, hipMemcpy3DAsync, 2, Copy, copy3D)
HETCHECK_HIP(hipMemset2D, hipMemset2D, 5, Copy, fill2D<1>)
HETCHECK_HIP(hipMemset2D_spt, hipMemset2D, 5, Copy, fill2D<1>)
HETCHECK_HIP(hipMemset2DAsync, hipMemset2DAsync, 6, Copy, fill2D<1>)
HETCHECK_HIP(hipMemset2DAsync_spt, hipMemset2DAsync, 6, Copy, fill2D<1>)
HETCHECK_HIP(hipMemset3D, hipMemset3D, 3, Copy, fill3D)
HETCHECK_HIP(hipMemset3D_spt, hipMemset3D, 3, Copy, fill3D)
HETCHECK_HIP(hipMemset3DAsync, hipMemset3DAsync, 4, Copy, fill3D)
HETCHECK_HIP(hipMemset3DAsync_spt, hipMemset3DAsync, 4, Copy, fill3D)
HETCHECK_HIP(hipMemcpyParam2D, hipMemcpyParam2D, 1, Copy, hipDriverCopy)
HETCHECK_HIP(hipMemcpyParam2DAsync, hipMemcpyParam2DAsync, 2, Copy, hipDriverCopy)
HETCHECK_HIP(hipDrvMemcpy2DUnaligned, hipDrvMemcpy2DUnaligned, 1, Copy, hipDriverCopy)
HETCHECK_HIP(hipDrvMemcpy3D, hipDrvMemcpy3D, 1, Copy, hipDriverCopy)
HETCHECK_HIP(hipDrvMemcpy3DAsync, hipDrvMemcpy3DAsync, 2, Copy, hipDriverCopy)
HETCHECK_HIP(hipGraphAddMemcpyNode, hipGraphAddMemcpyNode, 5, Copy, graphNode<4>)
HETCHECK_HIP(hipGraphMemcpyNodeSetParams, hipGraphMemcpyNodeSetParams, 2, Copy, graphNode<1>)
HETCHECK_HIP(hipGraphExecMemcpyNodeSetParams, hipGraphExecMemcpyNodeSetParams, 3, Copy,
             graphNode<2>)
HETCHECK_HIP(hipGraphAddMemsetNode, hipGraphAddMemsetNode, 5, Copy, graphNode<4>)
HETCHECK_HIP(hipGraphMemsetNodeSetParams, hipGraphMemsetNodeSetParams, 2, Copy, graphNode<1>)
HETCHECK_HIP(hipGraphExecMemsetNodeSetParams, hipGraphExecMemsetNodeSetParams, 3, Copy,
             graphNode<2>)
#if HIP_VERSION >= 60000000
HETCHECK_HIP(hipDrvGraphAddMemcpyNode, hipDrvGraphAddMemcpyNode, 6, Copy, hipDriverNode<4>)
#endif
#if HIP_VERSION >= 60100000
HETCHECK_HIP(hipDrvGraphAddMemsetNode, hipDrvGraphAddMemsetNode, 6, Copy, hipDriverNode<4>)
#endif
#if HIP_VERSION >= 60200000
HETCHECK_HIP(hipMemcpy2DArrayToArray, hipMemcpy2DArrayToArray, 9, Copy, copy2DBetweenArrays)
#endif

} // namespace hetcheck::runtime
