// Makes random 2D and 3D copies and fills on a real GPU, and compares the shim's verdict on each
// with CUDA's own. Prints the calls on which they differ.
#include "hetcheck/Runtime/Shim.hpp"

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <cstdio>
#include <random>
#include <string>
#include <vector>

namespace {

using hetcheck::shim::Copy;
using hetcheck::shim::Recording;

constexpr size_t deviceBytes = 4096;

/// One side of a call. `array` is null for linear memory.
struct Side {
  void *pointer = nullptr;
  cudaArray_t array = nullptr;
  bool isHost = false;
  cudaPos at{};
  size_t pitch = 0;
  size_t rows = 0;
};

class Calls {
public:
  Calls() {
    const cudaChannelFormatDesc ints{32, 0, 0, 0, cudaChannelFormatKindSigned};
    for (int side = 0; side < 2; ++side) {
      host_[side].resize(1 << 20);
      cudaMalloc(&device_[side], deviceBytes);
      cudaMallocArray(&flat_[side], &ints, 16, 8, 0);
      cudaMalloc3DArray(&deep_[side], &ints, {16, 8, 4}, 0);
    }
  }

  /// Returns CUDA's status. `terms` gets the arguments.
  int makeOne(std::string &terms) {
    const size_t form = oneOf({0, 1, 2, 3, 4, 5, 6});
    const bool isDeep = form >= 4;
    const bool isFill = form == 3 || form == 6;
    Side from = side(0, isDeep, false);
    Side to = side(1, isDeep, isFill);
    // The runtime divides by the pitch of a copy to or from an array.
    if (form == 0 && to.array && from.pitch == 0) from.pitch = 4;
    if (form == 0 && from.array && to.pitch == 0) to.pitch = 4;
    const cudaExtent region{oneOf({1, 4, 6, 8, 16, 16, 32, 64, 128}), oneOf({1, 1, 2, 4, 8, 9, 40}),
                            oneOf({1, 1, 2, 4, 5})};
    terms = "region " + spell(region.width, region.height, isDeep ? region.depth : 1) +
            (isFill ? "" : " from " + spell(from)) + " to " + spell(to);
    switch (form) {
    case 0: return copy2D(from, to, region);
    case 1: return driverCopy2D(from, to, region, cuMemcpy2D);
    case 2: return driverCopy2D(from, to, region, cuMemcpy2DUnaligned);
    case 3: return cudaMemset2D(to.pointer, to.pitch, 0, region.width, region.height);
    case 4: return copy3D(from, to, region);
    case 5: return driverCopy3D(from, to, region);
    default: return cudaMemset3D({to.pointer, to.pitch, to.pitch, to.rows}, 0, region);
    }
  }

private:
  size_t oneOf(std::initializer_list<size_t> choices) {
    return choices.begin()[random_() % choices.size()];
  }

  Side side(int index, bool isDeep, bool isOnDevice) {
    Side side{.at = {oneOf({0, 0, 0, 0, 2, 4, 16}), oneOf({0, 0, 0, 1, 4}),
                     isDeep ? oneOf({0, 0, 0, 1}) : 0},
              .pitch = oneOf({0, 8, 16, 64, 64, 128, 128, 512}),
              .rows = oneOf({0, 2, 4, 8, 8, 16})};
    const size_t kind = isOnDevice ? 0 : oneOf({0, 1, 2});
    side.isHost = kind == 1;
    if (kind == 2)
      side.array = isDeep ? deep_[index] : flat_[index];
    else
      side.pointer = side.isHost ? host_[index].data() : device_[index];
    return side;
  }

  static std::string spell(size_t x, size_t y, size_t z) {
    return std::to_string(x) + ',' + std::to_string(y) + ',' + std::to_string(z);
  }

  static std::string spell(const Side &side) {
    const std::string at = " at " + spell(side.at.x, side.at.y, side.at.z);
    if (side.array) return "array" + at;
    return (side.isHost ? "host" : "device") + at + " pitch " + std::to_string(side.pitch) +
           " rows " + std::to_string(side.rows);
  }

  static int copy2D(const Side &from, const Side &to, cudaExtent region) {
    const auto [width, rows, slices] = region;
    if (from.array && to.array)
      return cudaMemcpy2DArrayToArray(to.array, to.at.x, to.at.y, from.array, from.at.x, from.at.y,
                                      width, rows, cudaMemcpyDefault);
    if (from.array)
      return cudaMemcpy2DFromArray(to.pointer, to.pitch, from.array, from.at.x, from.at.y, width,
                                   rows, cudaMemcpyDefault);
    if (to.array)
      return cudaMemcpy2DToArray(to.array, to.at.x, to.at.y, from.pointer, from.pitch, width, rows,
                                 cudaMemcpyDefault);
    return cudaMemcpy2D(to.pointer, to.pitch, from.pointer, from.pitch, width, rows,
                        cudaMemcpyDefault);
  }

  static int copy3D(const Side &from, const Side &to, cudaExtent region) {
    const cudaMemcpy3DParms copy{from.array,
                                 from.at,
                                 {from.pointer, from.pitch, from.pitch, from.rows},
                                 to.array,
                                 to.at,
                                 {to.pointer, to.pitch, to.pitch, to.rows},
                                 region,
                                 cudaMemcpyDefault};
    return cudaMemcpy3D(&copy);
  }

  template <typename Description>
  static Description describe(const Side &from, const Side &to, cudaExtent region) {
    const auto typeOf = [](const Side &side) {
      if (side.array) return CU_MEMORYTYPE_ARRAY;
      return side.isHost ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
    };
    Description copy{}; // NOLINT(bugprone-invalid-enum-default-initialization): set below
    copy.srcMemoryType = typeOf(from);
    copy.srcHost = from.pointer;
    copy.srcDevice = reinterpret_cast<CUdeviceptr>(from.pointer);
    copy.srcArray = reinterpret_cast<CUarray>(from.array);
    copy.srcXInBytes = from.at.x;
    copy.srcY = from.at.y;
    copy.srcPitch = from.pitch;
    copy.dstMemoryType = typeOf(to);
    copy.dstHost = to.pointer;
    copy.dstDevice = reinterpret_cast<CUdeviceptr>(to.pointer);
    copy.dstArray = reinterpret_cast<CUarray>(to.array);
    copy.dstXInBytes = to.at.x;
    copy.dstY = to.at.y;
    copy.dstPitch = to.pitch;
    copy.WidthInBytes = region.width;
    copy.Height = region.height;
    return copy;
  }

  static int driverCopy2D(const Side &from, const Side &to, cudaExtent region,
                          CUresult (*call)(const CUDA_MEMCPY2D *)) {
    const auto copy = describe<CUDA_MEMCPY2D>(from, to, region);
    return call(&copy);
  }

  static int driverCopy3D(const Side &from, const Side &to, cudaExtent region) {
    auto copy = describe<CUDA_MEMCPY3D>(from, to, region);
    copy.srcZ = from.at.z;
    copy.srcHeight = from.rows;
    copy.dstZ = to.at.z;
    copy.dstHeight = to.rows;
    copy.Depth = region.depth;
    return cuMemcpy3D(&copy);
  }

  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must be repeatable
  std::mt19937 random_{1};
  std::vector<char> host_[2];
  void *device_[2]{};
  cudaArray_t flat_[2]{};
  cudaArray_t deep_[2]{};
};

/// CUDA accepts a copy that cuts an array's elements, and a window into slices of no height, which
/// its manual forbids. It refuses more pitches and heights in 3D than HIP does, and the two share
/// the shim's rules.
bool isKnownDifference(const Copy &copy, int status) {
  const auto says = [&](const char *text) { return copy.message.find(text) != std::string::npos; };
  return status == 0 ? says(" cuts ") || (says("slice height of 0 ") && !says("from row 0 "))
                     : copy.call.find("3D") != std::string::npos;
}

} // namespace

int main() {
  Calls calls;
  int valid = 0;
  int faulty = 0;
  int disputed = 0;
  for (int round = 0; round < 40000 && disputed < 20; ++round) {
    const Recording recording(HETCHECK_EXPECT_VIOLATIONS);
    std::string terms;
    const int status = calls.makeOne(terms);
    const Copy copy = recording.copies().at(0);
    if (copy.message.empty() == (status == 0)) {
      ++(status == 0 ? valid : faulty);
    } else if (!isKnownDifference(copy, status)) {
      ++disputed;
      std::printf("%s, %s: status %d, but '%s'\n", copy.call.c_str(), terms.c_str(), status,
                  copy.message.c_str());
    }
  }
  std::printf("%d valid, %d faulty, %d disputed\n", valid, faulty, disputed);
  return cudaDeviceSynchronize();
}
