// Observers of copies in OpenCL's argument order, which Unified Runtime shares. `Terms` is
// OpenCL's pointer to three sizes, or one of Unified Runtime's structs.
#pragma once

#include "Call.h"

namespace hetcheck::runtime::buffers {

using geometry::Api;
using geometry::Xyz;
using std::size_t;

inline Xyz xyz(const size_t *terms) { return {terms[0], terms[1], terms[2]}; }

template <typename Terms>
  requires std::is_class_v<Terms>
Xyz xyz(const Terms &terms) {
  const auto &[x, y, z] = terms;
  return {x, y, z};
}

/// A null array is the API's to refuse.
template <typename... Terms> bool arePresent(const Terms &...terms) {
  if constexpr ((std::is_pointer_v<Terms> && ...))
    if (!(terms && ...)) {
      countUnchecked();
      return false;
    }
  return true;
}

enum class Transfer : std::uint8_t { Read, Write };

inline Verdict inspectTransfer(const char *name, Api api, Xyz region, Transfer transfer,
                               const Operand &device, const Operand &host) {
  const bool isRead = transfer == Transfer::Read;
  return inspect({name, api, region, isRead ? device : host, isRead ? host : device,
                  arrayElementSize(device, host)});
}

template <Transfer Way>
Verdict transferRect(const char *name, auto /*queue*/, const void *buffer, bool /*blocking*/,
                     auto bufferOrigin, auto hostOrigin, auto region, size_t bufferRow,
                     size_t bufferSlice, size_t hostRow, size_t hostSlice, const void *host,
                     auto...) {
  if (!arePresent(bufferOrigin, hostOrigin, region)) return Verdict::Proceed;
  return inspectTransfer(
      name, Api::BufferRect, xyz(region), Way,
      bufferOperand(buffer, xyz(bufferOrigin), bufferRow, bufferSlice),
      pointerOperand(host, HETCHECK_SPACE_HOST, xyz(hostOrigin), hostRow, hostSlice));
}

Verdict copyRect(const char *name, auto /*queue*/, const void *from, const void *to,
                 auto fromOrigin, auto toOrigin, auto region, size_t fromRow, size_t fromSlice,
                 size_t toRow, size_t toSlice, auto...) {
  if (!arePresent(fromOrigin, toOrigin, region)) return Verdict::Proceed;
  return inspect({name, Api::BufferRect, xyz(region),
                  bufferOperand(from, xyz(fromOrigin), fromRow, fromSlice),
                  bufferOperand(to, xyz(toOrigin), toRow, toSlice)});
}

template <Transfer Way>
Verdict transferImage(const char *name, auto /*queue*/, const void *image, bool /*blocking*/,
                      auto origin, auto region, size_t hostRow, size_t hostSlice, const void *host,
                      auto...) {
  if (!arePresent(origin, region)) return Verdict::Proceed;
  const Operand device = arrayOperand(image, xyz(origin), Unit::Elements);
  // In an array of 1D images the slice pitch is that of one row.
  const bool hasSlicePitch = xyz(region).z > 1 || device.side.allocation.isFlat;
  return inspectTransfer(
      name, Api::Image, xyz(region), Way, device,
      pointerOperand(host, HETCHECK_SPACE_HOST, {}, hostRow, hasSlicePitch ? hostSlice : 0));
}

inline Verdict inspectImageCopy(const char *name, Xyz region, const Operand &from,
                                const Operand &to) {
  return inspect({name, Api::Image, region, from, to, arrayElementSize(from, to)});
}

Verdict copyImage(const char *name, auto /*queue*/, const void *from, const void *to,
                  auto fromOrigin, auto toOrigin, auto region, auto...) {
  if (!arePresent(fromOrigin, toOrigin, region)) return Verdict::Proceed;
  return inspectImageCopy(name, xyz(region), arrayOperand(from, xyz(fromOrigin), Unit::Elements),
                          arrayOperand(to, xyz(toOrigin), Unit::Elements));
}

} // namespace hetcheck::runtime::buffers
