// Makes the CUDA or HIP calls that its argument names. Only `device` needs allocations to work.
#include "Vendor.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

/// 6 rows of 10 ints each.
int *grid;
int *other;

void show(const char *what, int status) { std::printf("%s: %d\n", what, status); }

void host() {
  show("2D", GPU(Memcpy2D)(other, 40, grid + 14, 40, 12, 2, GPU(MemcpyHostToHost)));
  show("2D async", GPU(Memcpy2DAsync)(other, 12, grid, 40, 12, 2, GPU(MemcpyDefault), nullptr));
  GPU(Memcpy3DParms) copy{};
  copy.srcPtr = {grid, 20, 20, 4};
  copy.srcPos = {4, 1, 1};
  copy.dstPtr = {other, 8, 8, 3};
  copy.extent = {8, 3, 2};
  show("3D", GPU(Memcpy3D)(&copy));
  show("null", GPU(Memcpy3D)(nullptr));
  show("narrow", GPU(Memcpy2D)(other, 10, grid, 10, 40, 6, GPU(MemcpyHostToHost)));
}

void device() {
  void *pitched = nullptr;
  size_t pitch = 0;
  show("allocate", GPU(MallocPitch)(&pitched, &pitch, 40, 6));
  show("upload", GPU(Memcpy2D)(pitched, pitch, grid, 40, 40, 6, GPU(MemcpyHostToDevice)));
  show("download", GPU(Memcpy2D)(other, 40, pitched, pitch, 40, 6, GPU(MemcpyDefault)));
  show("difference", std::memcmp(grid, other, 240));
  show("width as pitch", GPU(Memcpy2D)(pitched, 40, grid, 40, 40, 6, GPU(MemcpyHostToDevice)));
  show("too many rows", GPU(Memset2D)(pitched, pitch, 0, 40, 7));
  show("free", GPU(Free)(pitched));

  GPU(PitchedPtr) volume{};
  show("allocate", GPU(Malloc3D)(&volume, {20, 4, 3}));
  show("fill", GPU(Memset3D)(volume, 0, {20, 4, 3}));
  show("flat fill", GPU(Memset3D)(volume, 0, {20, 4, 0}));
  show("free", GPU(Free)(volume.ptr));

  GPU(Array_t) array = nullptr;
  const GPU(ChannelFormatDesc) format{32, 0, 0, 0, GPU(ChannelFormatKindSigned)};
  show("allocate", GPU(MallocArray)(&array, &format, 10, 6, 0));
  show("to array", GPU(Memcpy2DToArray)(array, 16, 1, grid, 40, 12, 2, GPU(MemcpyHostToDevice)));
  GPU(Memcpy3DParms) copy{};
  copy.srcArray = array;
  copy.srcPos = {4, 1, 0};
  copy.dstPtr = {other, 40, 10, 6};
  copy.extent = {3, 2, 1};
  copy.kind = GPU(MemcpyDeviceToHost);
  show("in elements", GPU(Memcpy3D)(&copy));
  show("transposed", GPU(Memcpy2DFromArray)(other, 24, array, 0, 0, 24, 10, copy.kind));
  show("free", GPU(FreeArray)(array));
}

#ifdef __HIP_PLATFORM_AMD__
void extras() {
  HIP_MEMCPY3D copy{};
  copy.srcMemoryType = copy.dstMemoryType = hipMemoryTypeHost;
  copy.srcHost = grid;
  copy.dstHost = other;
  copy.srcXInBytes = 4;
  copy.srcPitch = copy.dstPitch = 20;
  copy.srcHeight = copy.dstHeight = 4;
  copy.WidthInBytes = 8;
  copy.Height = 3;
  copy.Depth = 2;
  show("driver 3D", hipDrvMemcpy3D(&copy));
  show("per thread", hipMemcpy2D_spt(other, 40, grid, 40, 12, 2, hipMemcpyHostToHost));
}

/// Fills a row too many of what each allocator returns.
void allocators() {
  void *blocks[4] = {};
  show("flags", hipExtMallocWithFlags(&blocks[0], 40, 0));
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  show("host", hipHostAlloc(&blocks[1], 80, 0));
  show("host", hipMallocHost(&blocks[2], 120));
  show("host", hipMemAllocHost(&blocks[3], 160));
#pragma GCC diagnostic pop
  show("fill", hipMemset2D(blocks[0], 40, 0, 40, 2));
  show("fill", hipMemset2D(blocks[1], 40, 0, 40, 3));
  show("fill", hipMemset2D(blocks[2], 40, 0, 40, 4));
  show("fill", hipMemset2D(blocks[3], 40, 0, 40, 5));
  for (void *block : blocks) show("free", hipFree(block));
}

#if HIP_VERSION >= 60200000
/// The struct for a fill has another name and layout from HIP 7 on.
template <typename Fill>
hipError_t addFill(hipError_t (*add)(hipGraphNode_t *, hipGraph_t, const hipGraphNode_t *, size_t,
                                     const Fill *, hipCtx_t)) {
  Fill fill{};
  fill.dst = other;
  fill.pitch = 40;
  fill.elementSize = 4;
  fill.width = 3;
  fill.height = 7;
  hipGraphNode_t node = nullptr;
  return add(&node, nullptr, nullptr, 0, &fill, nullptr);
}

void newerCalls() {
  HIP_MEMCPY3D copy{};
  copy.srcMemoryType = copy.dstMemoryType = hipMemoryTypeHost;
  copy.srcHost = grid;
  copy.dstHost = other;
  copy.srcPitch = copy.dstPitch = 20;
  copy.srcHeight = copy.dstHeight = 2;
  copy.WidthInBytes = 8;
  copy.Height = 3;
  copy.Depth = 2;
  hipGraphNode_t node = nullptr;
  show("copy node", hipDrvGraphAddMemcpyNode(&node, nullptr, nullptr, 0, &copy, nullptr));
  show("fill node", addFill(hipDrvGraphAddMemsetNode));

  hipArray_t array = nullptr;
  const hipChannelFormatDesc format{32, 0, 0, 0, hipChannelFormatKindSigned};
  show("allocate", hipMallocArray(&array, &format, 10, 6, 0));
  show("arrays", hipMemcpy2DArrayToArray(array, 32, 4, array, 4, 1, 12, 2, hipMemcpyDefault));
}
#endif
#else
void extras() {
  const cudaMemsetParams fill{other, 40, 0, 4, 3, 2};
  cudaGraphNode_t node = nullptr;
  show("node", cudaGraphAddMemsetNode(&node, nullptr, nullptr, 0, &fill));
#if CUDART_VERSION >= 13000
  cudaMemcpy3DBatchOp copy{};
  copy.src.type = copy.dst.type = cudaMemcpyOperandTypePointer;
  copy.src.op.ptr = {grid, 20, 4, {}};
  copy.dst.op.ptr = {other, 0, 0, {}};
  copy.extent = {8, 3, 2};
  show("batch", cudaMemcpy3DBatchAsync(1, &copy, 0, nullptr));
#endif
}
#endif

} // namespace

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  grid = static_cast<int *>(std::calloc(60, sizeof(int)));
  other = static_cast<int *>(std::calloc(60, sizeof(int)));
  for (int index = 0; index < 60; ++index) grid[index] = index;

  const auto is = [&](const char *name) { return std::strcmp(argv[1], name) == 0; };
  if (is("host")) host();
  if (is("device")) device();
  if (is("extras")) extras();
  if (is("overrun")) show("overrun", GPU(Memcpy2D)(other, 48, grid, 40, 40, 6, GPU(MemcpyDefault)));
#ifdef __HIP_PLATFORM_AMD__
  if (is("allocators")) allocators();
#if HIP_VERSION >= 60200000
  if (is("newer")) newerCalls();
#endif
#endif
  int devices = 0;
  if (is("probe")) return GPU(GetDeviceCount)(&devices) != 0 || devices == 0;
  return 0;
}
