// The bytes that one side of a rect touches, with units and defaults resolved.
#pragma once

#include "hetcheck/Geometry/Rules.h"

#include <limits>

namespace hetcheck::geometry {

/// Sums and products stop here instead of wrapping round.
constexpr std::uint64_t saturated = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t largestOffset = std::numeric_limits<std::int64_t>::max();

inline std::uint64_t plus(std::uint64_t a, std::uint64_t b) {
  std::uint64_t sum = 0;
  return __builtin_add_overflow(a, b, &sum) ? saturated : sum;
}

inline std::uint64_t times(std::uint64_t a, std::uint64_t b) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? saturated : product;
}

/// Offsets are in bytes from the start of the allocation. An array is laid out as if packed.
struct Footprint {
  /// The origin and the region, with x in bytes.
  Xyz origin;
  Xyz extent;
  std::uint64_t rowPitch = 0;
  std::uint64_t slicePitch = 0;
  /// The first byte, and one past the last.
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  /// The first byte lies before the allocation; `begin` is then 0.
  bool underruns = false;

  bool isEmpty() const { return extent.x == 0 || extent.y == 0 || extent.z == 0; }
  bool usesSlicePitch() const { return extent.z > 1 || origin.z > 0; }
  bool usesRowPitch() const { return extent.y > 1 || origin.y > 0 || usesSlicePitch(); }
  std::uint64_t rowCount() const { return times(extent.y, extent.z); }
  /// Rows are numbered through all slices.
  std::uint64_t rowBegin(std::uint64_t row) const {
    return plus(begin, plus(times(row / extent.y, slicePitch), times(row % extent.y, rowPitch)));
  }
};

Footprint footprintOf(const Rect &rect, const Side &side);

/// Bytes from one row of the allocation to the next, or 0 if unknown.
inline std::uint64_t allocatedPitch(const Allocation &allocation) {
  return allocation.pitch.value_or(allocation.rowWidth.value_or(0));
}

/// Bytes from one slice of the allocation to the next, or 0 if unknown.
inline std::uint64_t allocatedSlice(const Allocation &allocation) {
  return times(allocatedPitch(allocation), allocation.rows.value_or(0));
}

/// Where the region begins in the allocation's own rows and slices, x in bytes.
Xyz cornerOf(const Side &side, const Footprint &footprint);

} // namespace hetcheck::geometry
