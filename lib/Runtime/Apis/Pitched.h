// Observers for CUDA's runtime and driver APIs and for HIP, which mirrors both. The structs of the
// two vendors have the same member names, so one template reads either.
#pragma once

#include "Call.h"

#include <tuple>

namespace hetcheck::runtime::pitched {

using geometry::Api;
using geometry::Xyz;
using std::size_t;

inline const void *pointerOf(const void *pointer) { return pointer; }
/// A CUdeviceptr.
inline const void *pointerOf(unsigned long long address) {
  return reinterpret_cast<const void *>(address); // NOLINT(performance-no-int-to-ptr)
}
std::uintptr_t addressOf(auto pointer) {
  return reinterpret_cast<std::uintptr_t>(pointerOf(pointer));
}

// ---- Allocations ----

template <Owner Vendor> void allocated(auto *pointer, size_t size, auto...) {
  if (pointer) addPointer(addressOf(*pointer), {.size = size}, HETCHECK_SPACE_DEVICE, Vendor);
}

template <Owner Vendor> void allocatedOnHost(auto *pointer, size_t size, auto...) {
  if (pointer) addPointer(addressOf(*pointer), {.size = size}, HETCHECK_SPACE_HOST, Vendor);
}

template <Owner Vendor>
void allocatedPitched(auto *pointer, const size_t *pitch, size_t width, size_t rows, auto...) {
  if (pointer && pitch)
    addPointer(addressOf(*pointer), pitchedAllocation(*pitch, width, rows, 1),
               HETCHECK_SPACE_DEVICE, Vendor);
}

template <Owner Vendor> void allocated3D(const auto *volume, const auto &extent) {
  if (volume)
    addPointer(addressOf(volume->ptr),
               pitchedAllocation(volume->pitch, extent.width, extent.height, extent.depth),
               HETCHECK_SPACE_DEVICE, Vendor);
}

/// 0 for the kinds after signed, unsigned and float, which include planar and compressed ones.
size_t elementSizeOf(const auto &format) {
  return static_cast<int>(format.f) <= 2 ? (format.x + format.y + format.z + format.w) / 8 : 0;
}

template <Owner Vendor>
void allocatedArray(auto *array, const auto *format, size_t width, size_t rows, auto...) {
  if (array && format)
    addHandle(*array, arrayAllocation(elementSizeOf(*format), width, rows, 1), Vendor);
}

template <Owner Vendor>
void allocatedArray3D(auto *array, const auto *format, const auto &extent, auto...) {
  if (array && format)
    addHandle(*array,
              arrayAllocation(elementSizeOf(*format), extent.width, extent.height, extent.depth),
              Vendor);
}

/// For the driver's descriptors. Both vendors number the plain formats alike.
template <Owner Vendor> void createdArray(auto *array, const auto *shape) {
  if (!array || !shape) return;
  size_t channel = 0;
  switch (static_cast<int>(shape->Format)) {
  case 0x01:
  case 0x08: channel = 1; break;
  case 0x02:
  case 0x09:
  case 0x10: channel = 2; break;
  case 0x03:
  case 0x0a:
  case 0x20: channel = 4; break;
  default: break;
  }
  size_t depth = 1;
  if constexpr (requires { shape->Depth; }) depth = shape->Depth;
  addHandle(*array,
            arrayAllocation(channel * shape->NumChannels, shape->Width, shape->Height, depth),
            Vendor);
}

void freeing(auto pointer, auto...) { removePointer(addressOf(pointer)); }

template <Owner Vendor> void resetting(auto...) { removeAllOf(Vendor); }

// ---- Copies in the runtime's style ----

struct Spaces {
  hetcheck_space from = HETCHECK_SPACE_UNKNOWN;
  hetcheck_space to = HETCHECK_SPACE_UNKNOWN;
};

/// Kinds 0 to 3 are host to host, host to device, device to host and device to device.
Spaces spacesOf(auto kind) {
  const auto bits = static_cast<unsigned>(kind);
  if (bits > 3) return {};
  return {(bits & 2) != 0 ? HETCHECK_SPACE_DEVICE : HETCHECK_SPACE_HOST,
          (bits & 1) != 0 ? HETCHECK_SPACE_DEVICE : HETCHECK_SPACE_HOST};
}

/// For a null struct, which is the API's to refuse.
inline Verdict unreadable() {
  countUnchecked();
  return Verdict::Proceed;
}

Verdict copy2D(const char *name, void *to, size_t toPitch, const void *from, size_t fromPitch,
               size_t width, size_t height, auto kind, auto...) {
  return inspect({name,
                  Api::Memcpy2D,
                  {width, height, 1},
                  pointerOperand(from, spacesOf(kind).from, {}, fromPitch),
                  pointerOperand(to, spacesOf(kind).to, {}, toPitch)});
}

Verdict copy2DToArray(const char *name, const void *to, size_t x, size_t y, const void *from,
                      size_t pitch, size_t width, size_t height, auto kind, auto...) {
  return inspect({name,
                  Api::Memcpy2D,
                  {width, height, 1},
                  pointerOperand(from, spacesOf(kind).from, {}, pitch),
                  arrayOperand(to, {x, y, 0}, Unit::Bytes)});
}

Verdict copy2DFromArray(const char *name, void *to, size_t pitch, const void *from, size_t x,
                        size_t y, size_t width, size_t height, auto kind, auto...) {
  return inspect({name,
                  Api::Memcpy2D,
                  {width, height, 1},
                  arrayOperand(from, {x, y, 0}, Unit::Bytes),
                  pointerOperand(to, spacesOf(kind).to, {}, pitch)});
}

Verdict copy2DBetweenArrays(const char *name, const void *to, size_t toX, size_t toY,
                            const void *from, size_t fromX, size_t fromY, size_t width,
                            size_t height, auto...) {
  return inspect({name,
                  Api::Memcpy2D,
                  {width, height, 1},
                  arrayOperand(from, {fromX, fromY, 0}, Unit::Bytes),
                  arrayOperand(to, {toX, toY, 0}, Unit::Bytes)});
}

/// Whether a pointer's position counts the elements of the array on the other side, and not bytes.
template <typename Parameters> constexpr bool ScalesPointerPosition = false;

template <typename Parameters> Verdict copy3D(const char *name, const Parameters *copy, auto...) {
  if (!copy) return unreadable();
  Spaces spaces{HETCHECK_SPACE_DEVICE, HETCHECK_SPACE_DEVICE};
  if constexpr (requires { copy->kind; }) spaces = spacesOf(copy->kind);
  const auto operand = [](const void *array, const auto &at, const auto &volume, auto space) {
    const Xyz origin{at.x, at.y, at.z};
    return array ? arrayOperand(array, origin, Unit::Elements)
                 : pointerOperand(volume.ptr, space, origin, volume.pitch, volume.ysize);
  };
  Operand from = operand(copy->srcArray, copy->srcPos, copy->srcPtr, spaces.from);
  Operand to = operand(copy->dstArray, copy->dstPos, copy->dstPtr, spaces.to);
  const std::uint64_t unit = arrayElementSize(from, to);
  if (ScalesPointerPosition<Parameters> && unit != 0)
    from.side.originUnit = to.side.originUnit = unit;
  const Xyz region{copy->extent.width, copy->extent.height, copy->extent.depth};
  return inspect({name, Api::Memcpy3D, region, from, to, unit});
}

Verdict copy3DBatch(const char *name, size_t count, const auto *copies, auto...) {
  if (!copies) return unreadable();
  const auto operand = [](const auto &side) {
    constexpr int arrayType = 2;
    const auto &[array, at] = side.op.array;
    if (static_cast<int>(side.type) == arrayType)
      return arrayOperand(array, {at.x, at.y, at.z}, Unit::Elements);
    return pointerOperand(pointerOf(side.op.ptr.ptr), HETCHECK_SPACE_UNKNOWN, {},
                          side.op.ptr.rowLength, side.op.ptr.layerHeight);
  };
  Verdict verdict = Verdict::Proceed;
  for (size_t index = 0; index < count; ++index) {
    const auto &copy = copies[index];
    Call call{name,
              Api::Memcpy3DBatch,
              {copy.extent.width, copy.extent.height, copy.extent.depth},
              operand(copy.src),
              operand(copy.dst)};
    call.widthUnit = arrayElementSize(call.source, call.destination);
    if (call.widthUnit != 0)
      call.source.side.pitchUnit = call.destination.side.pitchUnit = call.widthUnit;
    if (inspect(call) == Verdict::Refuse) verdict = Verdict::Refuse;
  }
  return verdict;
}

inline Verdict inspectFill(const char *name, const void *to, size_t pitch, size_t width,
                           size_t height, size_t unit) {
  return inspect({name,
                  Api::Memset2D,
                  {width, height, 1},
                  {},
                  pointerOperand(to, HETCHECK_SPACE_DEVICE, {}, pitch),
                  unit});
}

/// `ValueSize` is the unit of the width.
template <size_t ValueSize>
Verdict fill2D(const char *name, auto to, size_t pitch, auto /*value*/, size_t width, size_t height,
               auto...) {
  return inspectFill(name, pointerOf(to), pitch, width, height, ValueSize);
}

Verdict fill3D(const char *name, const auto &volume, int /*value*/, const auto &extent, auto...) {
  return inspect(
      {name,
       Api::Memset3D,
       {extent.width, extent.height, extent.depth},
       {},
       pointerOperand(volume.ptr, HETCHECK_SPACE_DEVICE, {}, volume.pitch, volume.ysize)});
}

// ---- Copies in the driver's style ----

/// The numbers that a vendor gives to its memory types.
struct MemoryTypes {
  int host;
  int device;
  int array;
};

template <MemoryTypes Types> Verdict driverCopy(const char *name, const auto *copy, auto...) {
  if (!copy) return unreadable();
  const auto operand = [](int type, const void *host, auto device, const void *array, Xyz origin,
                          size_t pitch, size_t rows) {
    if (type == Types.array) return arrayOperand(array, origin, Unit::Bytes);
    if (type == Types.host) return pointerOperand(host, HETCHECK_SPACE_HOST, origin, pitch, rows);
    return pointerOperand(pointerOf(device),
                          type == Types.device ? HETCHECK_SPACE_DEVICE : HETCHECK_SPACE_UNKNOWN,
                          origin, pitch, rows);
  };
  Api api = Api::Driver2D;
  Xyz region{copy->WidthInBytes, copy->Height, 1};
  Xyz from{copy->srcXInBytes, copy->srcY, 0};
  Xyz to{copy->dstXInBytes, copy->dstY, 0};
  size_t fromRows = 0;
  size_t toRows = 0;
  if constexpr (requires { copy->Depth; }) {
    api = Api::Driver3D;
    region.z = copy->Depth;
    from.z = copy->srcZ;
    to.z = copy->dstZ;
    fromRows = copy->srcHeight;
    toRows = copy->dstHeight;
  }
  return inspect({name, api, region,
                  operand(copy->srcMemoryType, copy->srcHost, copy->srcDevice, copy->srcArray, from,
                          copy->srcPitch, fromRows),
                  operand(copy->dstMemoryType, copy->dstHost, copy->dstDevice, copy->dstArray, to,
                          copy->dstPitch, toRows)});
}

// ---- Graphs ----

/// A graph's node is checked when its parameters are set. They are argument number `Index`.
template <size_t Index, MemoryTypes Types = MemoryTypes{}>
Verdict graphNode(const char *name, const auto &...arguments) {
  const auto *node = std::get<Index>(std::tie(arguments...));
  if constexpr (requires { node->elementSize; })
    return node ? inspectFill(name, pointerOf(node->dst), node->pitch, node->width, node->height,
                              node->elementSize)
                : unreadable();
  else if constexpr (requires { node->extent; })
    return copy3D(name, node);
  else
    return driverCopy<Types>(name, node);
}

} // namespace hetcheck::runtime::pitched
