#include "hetcheck/Geometry/Footprint.h"

namespace hetcheck::geometry {
namespace {

void resolvePitches(const Rules &rules, const Side &side, Footprint &footprint) {
  if (side.isArray) {
    footprint.rowPitch = allocatedPitch(side.allocation);
    footprint.slicePitch = allocatedSlice(side.allocation);
    return;
  }
  footprint.rowPitch = times(side.rowPitch, side.pitchUnit);
  if (footprint.rowPitch == 0 && rules.packsRows) footprint.rowPitch = footprint.extent.x;

  if (rules.sliceTerm == SliceTerm::None || (side.slicePitch == 0 && rules.packsSlices))
    footprint.slicePitch = times(footprint.rowPitch, footprint.extent.y);
  else if (rules.sliceTerm == SliceTerm::Rows)
    footprint.slicePitch = times(footprint.rowPitch, side.slicePitch);
  else
    footprint.slicePitch = side.slicePitch;
}

} // namespace

Footprint footprintOf(const Rect &rect, const Side &side) {
  const Rules &rules = rulesOf(rect.api);
  Footprint footprint;
  footprint.origin = {times(side.origin.x, side.originUnit), side.origin.y, side.origin.z};
  footprint.extent = {times(rect.region.x, rect.widthUnit), rect.region.y, rect.region.z};
  resolvePitches(rules, side, footprint);
  if (rules.zeroTerm == ZeroTerm::DepthMeans2D && rect.region.z == 0) {
    footprint.extent.z = 1;
    footprint.origin.z = 0;
    footprint.slicePitch = times(footprint.rowPitch, footprint.extent.y);
  }

  const auto offsetOf = [&](const Xyz &at) {
    return plus(at.x, plus(times(at.y, footprint.rowPitch), times(at.z, footprint.slicePitch)));
  };
  const std::uint64_t fromPointer = offsetOf(footprint.origin);
  const auto offset = static_cast<std::uint64_t>(side.offset);
  if (side.offset >= 0) {
    footprint.begin = plus(fromPointer, offset);
  } else {
    footprint.underruns = fromPointer < -offset;
    footprint.begin = footprint.underruns ? 0 : fromPointer + offset;
  }
  const Xyz &extent = footprint.extent;
  footprint.end = footprint.isEmpty()
                      ? footprint.begin
                      : plus(footprint.begin, offsetOf({extent.x, extent.y - 1, extent.z - 1}));
  return footprint;
}

Xyz cornerOf(const Side &side, const Footprint &footprint) {
  const std::uint64_t pitch = allocatedPitch(side.allocation);
  if (side.isArray || pitch == 0) return footprint.origin;
  // With y and z at zero, x is commonly a linear offset, as is the pointer's.
  const bool isLinear = footprint.origin.y == 0 && footprint.origin.z == 0;
  if (!isLinear && side.offset == 0 && footprint.rowPitch == pitch &&
      side.allocation.slices.value_or(1) == 1)
    return footprint.origin;
  const std::uint64_t row = footprint.begin / pitch;
  const std::uint64_t rows = side.allocation.rows.value_or(0);
  if (rows == 0 || side.allocation.slices.value_or(1) == 1)
    return {footprint.begin % pitch, row, 0};
  return {footprint.begin % pitch, row % rows, row / rows};
}

} // namespace hetcheck::geometry
