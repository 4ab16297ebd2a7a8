// Finds the one exchange or scaling that makes a faulty rect right.
#pragma once

#include "hetcheck/Geometry/Rect.h"

namespace hetcheck::geometry {

/// In order of preference among mends that fit equally well.
enum class Mend : std::uint8_t {
  DepthOfOne,
  /// Exchanges x with the slowest axis in the region, the origins and the pitches.
  ReverseAll,
  /// The same in the region and the origins.
  ReverseRegionAndOrigins,
  ReverseRegion,
  ReverseOrigins,
  /// Gives the source's terms to the destination and the other way round.
  ExchangePitches,
  ExchangeOrigins,
  ExchangeSides,
  ExchangeRowAndSlicePitch,
  ExchangeWidthAndPitch,
  /// Multiplies the width and each origin's x by the element size.
  XToBytes,
  WidthToBytes,
  OriginsToBytes,
  PitchesToBytes,
  XAndPitchesToBytes,
  UseAllocatedPitch,
  UseAllocatedSlice,
  NoSlicePitch,
  SlicePitchToBytes,
  /// Divides the width and each origin's x by the element size.
  XToElements,
  WidthToElements,
  XAndPitchesToElements,
  /// Divides the height, the depth and the origins' y and z by the element size.
  RowsFromBytes,
  HeightFromBytes,
};

struct Correction {
  Mend mend;
  /// The element size that the mend assumed.
  std::uint64_t elementSize = 1;
  /// The call as it was probably meant.
  Rect rect;
  /// The corrected terms meet the memory's own extents, so this is hardly chance.
  bool fitsExactly = false;
  /// It does so in more places than the call as written. A packed side fits either way round.
  bool fitsBetter = false;
};

/// Whether the mend exchanges axes, as opposed to sides or units.
bool reversesAxes(Mend mend);

/// The best mend after which `check` finds nothing. Meant for a rect that breaks a rule.
/// Common element sizes are tried where the allocations do not give one.
std::optional<Correction> findCorrection(const Rect &rect);

/// The rect after one mend, checked or not, for a caller that knows the fault by other means,
/// such as a term's unit. Nothing if the mend does not apply or changes nothing.
std::optional<Correction> applyMend(const Rect &rect, Mend mend, std::uint64_t elementSize);

} // namespace hetcheck::geometry
