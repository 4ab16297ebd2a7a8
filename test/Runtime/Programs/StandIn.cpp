// Just enough of a CUDA or HIP runtime, on host memory, for Pitched.cpp to allocate without a GPU.
// It is preloaded after the shim.
#include "Vendor.h"

#include <cstdlib>
#include <cstring>

namespace {
constexpr size_t alignment = 512;
}

#ifdef __HIP_PLATFORM_AMD__
// A block is larger than was asked, so that the shim cannot learn the size from the heap.
#define ALLOCATE(name, ...)                                                                        \
  hipError_t name(void **pointer, size_t size __VA_OPT__(, ) __VA_ARGS__) {                        \
    *pointer = std::malloc(size + alignment);                                                      \
    return hipSuccess;                                                                             \
  }
ALLOCATE(hipExtMallocWithFlags, unsigned)
ALLOCATE(hipHostAlloc, unsigned)
ALLOCATE(hipMallocHost)
ALLOCATE(hipMemAllocHost)
#endif

GPU(Error_t) GPU(MallocPitch)(void **pointer, size_t *pitch, size_t width, size_t rows) {
  *pitch = (width + alignment - 1) / alignment * alignment;
  *pointer = std::calloc(rows, *pitch);
  return GPU(Success);
}

GPU(Error_t) GPU(Malloc3D)(GPU(PitchedPtr) * volume, GPU(Extent) extent) {
  *volume = {std::calloc(extent.height * extent.depth, alignment), alignment, extent.width,
             extent.height};
  return GPU(Success);
}

GPU(Error_t)
GPU(MallocArray)(GPU(Array_t) * array, const GPU(ChannelFormatDesc) *, size_t, size_t, unsigned) {
  static char handle;
  *array = reinterpret_cast<GPU(Array_t)>(&handle);
  return GPU(Success);
}

GPU(Error_t) GPU(Free)(void *pointer) {
  std::free(pointer);
  return GPU(Success);
}

GPU(Error_t)
GPU(Memcpy2D)(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
              size_t rows, GPU(MemcpyKind)) {
  for (size_t row = 0; row < rows; ++row)
    std::memcpy(static_cast<char *>(to) + row * toPitch,
                static_cast<const char *>(from) + row * fromPitch, width);
  return GPU(Success);
}

// The rest succeed without doing anything.
#define IGNORE(name, ...)                                                                          \
  GPU(Error_t) GPU(name)(__VA_ARGS__) { return GPU(Success); }
IGNORE(FreeArray, GPU(Array_t))
IGNORE(Memset2D, void *, size_t, int, size_t, size_t)
IGNORE(Memset3D, GPU(PitchedPtr), int, GPU(Extent))
IGNORE(Memcpy3D, const GPU(Memcpy3DParms) *)
IGNORE(Memcpy2DToArray, GPU(Array_t), size_t, size_t, const void *, size_t, size_t, size_t,
       GPU(MemcpyKind))
IGNORE(Memcpy2DFromArray, void *, size_t, GPU(Array_const_t), size_t, size_t, size_t, size_t,
       GPU(MemcpyKind))
