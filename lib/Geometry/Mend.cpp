#include "hetcheck/Geometry/Mend.h"

#include "hetcheck/Geometry/Check.h"
#include "hetcheck/Geometry/Footprint.h"

#include <algorithm>
#include <utility>

namespace hetcheck::geometry {
namespace {

/// Rewrites the terms of one rect. A step that does not come out even spoils the whole mend.
class Mender {
public:
  Mender(const Rect &written, std::uint64_t element)
      : written_(written), rules_(rulesOf(written.api)), rect_(written), element_(element) {}

  std::optional<Rect> apply(Mend mend) {
    rewrite(mend);
    if (!isEven_ || rect_ == written_) return std::nullopt;
    return rect_;
  }

private:
  void rewrite(Mend mend) {
    switch (mend) {
    case Mend::DepthOfOne: rect_.region.z = std::max<std::uint64_t>(rect_.region.z, 1); break;
    case Mend::ReverseAll:
      reverseRegion();
      reverseOrigins();
      reversePitches();
      break;
    case Mend::ReverseRegionAndOrigins:
      reverseRegion();
      reverseOrigins();
      break;
    case Mend::ReverseRegion: reverseRegion(); break;
    case Mend::ReverseOrigins: reverseOrigins(); break;
    case Mend::ExchangePitches: exchangePitches(); break;
    case Mend::ExchangeOrigins: exchangeOrigins(); break;
    case Mend::ExchangeSides:
      exchangePitches();
      exchangeOrigins();
      break;
    case Mend::ExchangeRowAndSlicePitch:
      isEven_ = rules_.sliceTerm == SliceTerm::Bytes;
      eachSide([](Side &side) {
        if (side.rowPitch > side.slicePitch && side.slicePitch != 0)
          std::swap(side.rowPitch, side.slicePitch);
      });
      break;
    case Mend::ExchangeWidthAndPitch:
      isEven_ = !rect_.source && rect_.widthUnit == rect_.destination.pitchUnit;
      std::swap(rect_.region.x, rect_.destination.rowPitch);
      break;
    case Mend::XToBytes:
      widthToBytes();
      originsToBytes();
      break;
    case Mend::WidthToBytes: widthToBytes(); break;
    case Mend::OriginsToBytes: originsToBytes(); break;
    case Mend::PitchesToBytes: pitchesToBytes(); break;
    case Mend::XAndPitchesToBytes:
      widthToBytes();
      originsToBytes();
      pitchesToBytes();
      break;
    case Mend::UseAllocatedPitch: eachSide([&](Side &side) { useAllocatedPitch(side); }); break;
    case Mend::UseAllocatedSlice: eachSide([&](Side &side) { useAllocatedSlice(side); }); break;
    case Mend::NoSlicePitch:
      isEven_ =
          std::ranges::count(check(written_), Rule::SlicePitchWithoutSlices, &Violation::rule) != 0;
      eachSide([](Side &side) { side.slicePitch = 0; });
      break;
    case Mend::SlicePitchToBytes:
      isEven_ = rules_.sliceTerm == SliceTerm::Bytes;
      eachSide([](Side &side) {
        if (side.slicePitch < side.rowPitch)
          side.slicePitch = times(side.slicePitch, side.rowPitch);
      });
      break;
    case Mend::XToElements: xToElements(); break;
    case Mend::WidthToElements: divide(rect_.region.x); break;
    case Mend::XAndPitchesToElements:
      xToElements();
      eachSide([&](Side &side) {
        if (side.pitchUnit > 1) divide(side.rowPitch);
      });
      break;
    case Mend::RowsFromBytes:
      divide(rect_.region.y);
      if (rect_.region.z > 1) divide(rect_.region.z);
      eachSide([&](Side &side) {
        divide(side.origin.y);
        divide(side.origin.z);
      });
      break;
    case Mend::HeightFromBytes: divide(rect_.region.y); break;
    }
  }

  template <typename Action> void eachSide(Action action) {
    if (rect_.source) action(*rect_.source);
    action(rect_.destination);
  }

  void divide(std::uint64_t &term) {
    isEven_ = isEven_ && term % element_ == 0;
    term /= element_;
  }

  bool is3D() const {
    const auto hasSlices = [](const Side &side) {
      return side.origin.z > 0 || side.allocation.slices > 1;
    };
    return rules_.sliceTerm != SliceTerm::None &&
           (written_.region.z > 1 || hasSlices(written_.destination) ||
            (written_.source && hasSlices(*written_.source)));
  }

  void reverse(Xyz &terms, std::uint64_t unit) {
    std::uint64_t &slowest = is3D() ? terms.z : terms.y;
    if (unit == 1) divide(terms.x);
    std::swap(terms.x, slowest);
    if (unit == 1) terms.x = times(terms.x, element_);
  }

  void reverseRegion() { reverse(rect_.region, rect_.widthUnit); }
  void reverseOrigins() {
    eachSide([&](Side &side) { reverse(side.origin, side.originUnit); });
  }

  /// The extent that the written terms give to their slowest axis, or 0 if they do not tell.
  std::uint64_t slowestExtent(const Side &side) const {
    const Footprint bytes = footprintOf(written_, side);
    const std::uint64_t step = is3D() ? bytes.slicePitch : bytes.rowPitch;
    if (step == 0) return 0;
    if (!is3D() && side.slicePitch != 0 && rules_.sliceTerm != SliceTerm::None)
      return bytes.slicePitch / step;
    if (side.allocation.size && side.offset == 0 && *side.allocation.size % step == 0)
      return *side.allocation.size / step;
    if (bytes.rowPitch == bytes.extent.x) return is3D() ? bytes.extent.z : bytes.extent.y;
    const Side *other = &side == &written_.destination ? written_.side(Role::Source)
                                                       : written_.side(Role::Destination);
    if (other && other->rowPitch == side.rowPitch)
      return allocatedPitch(other->allocation) / element_;
    return 0;
  }

  void reversePitch(const Side &before, Side &side) {
    if (side.isArray || side.rowPitch == 0) return;
    const Footprint bytes = footprintOf(written_, before);
    const std::uint64_t known = allocatedPitch(side.allocation);
    const std::uint64_t pitch = known != 0 ? known : times(slowestExtent(before), element_);
    if (pitch == 0 || bytes.rowPitch == 0) return;
    const std::uint64_t rows =
        is3D() ? bytes.slicePitch / bytes.rowPitch : bytes.rowPitch / element_;
    // Only a pitch that was itself taken from the wrong axis belongs to this fault.
    const auto wrongExtent = is3D() ? side.allocation.slices : side.allocation.rows;
    if (known != 0 && known != bytes.rowPitch && wrongExtent)
      isEven_ = isEven_ && bytes.rowPitch == times(*wrongExtent, element_);
    side.rowPitch = pitch / side.pitchUnit;
    if (side.slicePitch != 0) setSliceRows(side, side.allocation.rows.value_or(rows));
  }

  void reversePitches() {
    const Rect before = rect_;
    if (rect_.source) reversePitch(*written_.source, *rect_.source);
    reversePitch(written_.destination, rect_.destination);
    isEven_ = isEven_ && rect_ != before;
  }

  void exchangePitches() {
    isEven_ = rect_.source && !rect_.source->isArray && !rect_.destination.isArray;
    if (!isEven_) return;
    std::swap(rect_.source->rowPitch, rect_.destination.rowPitch);
    std::swap(rect_.source->slicePitch, rect_.destination.slicePitch);
  }

  void exchangeOrigins() {
    isEven_ = isEven_ && rect_.source && rect_.source->originUnit == rect_.destination.originUnit;
    if (isEven_) std::swap(rect_.source->origin, rect_.destination.origin);
  }

  void widthToBytes() {
    isEven_ = isEven_ && rect_.widthUnit == 1;
    rect_.region.x = times(rect_.region.x, element_);
  }

  void originsToBytes() {
    eachSide([&](Side &side) {
      if (side.originUnit == 1) side.origin.x = times(side.origin.x, element_);
    });
  }

  /// Leaves alone a pitch that is evidently in bytes already.
  void pitchesToBytes() {
    eachSide([&](Side &side) {
      if (side.pitchUnit != 1 || side.rowPitch == allocatedPitch(side.allocation)) return;
      const bool holdsWidth = side.rowPitch >= times(rect_.region.x, rect_.widthUnit);
      if (holdsWidth && times(side.rowPitch, element_) != allocatedPitch(side.allocation) &&
          rect_.region.x == written_.region.x)
        return;
      side.rowPitch = times(side.rowPitch, element_);
      if (rules_.sliceTerm == SliceTerm::Bytes) side.slicePitch = times(side.slicePitch, element_);
    });
  }

  void xToElements() {
    divide(rect_.region.x);
    eachSide([&](Side &side) {
      if (side.originUnit == rect_.widthUnit) divide(side.origin.x);
    });
  }

  void setSliceRows(Side &side, std::uint64_t rows) const {
    if (rules_.sliceTerm == SliceTerm::Rows) side.slicePitch = rows;
    if (rules_.sliceTerm == SliceTerm::Bytes)
      side.slicePitch = times(times(side.rowPitch, side.pitchUnit), rows);
  }

  void useAllocatedPitch(Side &side) const {
    const std::uint64_t pitch = allocatedPitch(side.allocation);
    if (side.isArray || pitch == 0 || pitch % side.pitchUnit != 0) return;
    side.rowPitch = pitch / side.pitchUnit;
    if (side.slicePitch != 0) useAllocatedSlice(side);
  }

  void useAllocatedSlice(Side &side) const {
    if (!side.isArray && side.allocation.rows && side.allocation.slices)
      setSliceRows(side, *side.allocation.rows);
  }

  const Rect &written_;
  const Rules &rules_;
  Rect rect_;
  std::uint64_t element_;
  bool isEven_ = true;
};

/// Counts the coincidences between a rect's terms and the extents of its memory.
int fitOf(const Rect &rect) {
  int fit = 0;
  for (const Role role : {Role::Source, Role::Destination}) {
    const Side *side = rect.side(role);
    if (!side) continue;
    const Allocation &memory = side->allocation;
    const Footprint bytes = footprintOf(rect, *side);
    const Xyz corner = cornerOf(*side, bytes);
    const bool hasPitch = !side->isArray && side->rowPitch != 0;
    fit += plus(corner.x, bytes.extent.x) == memory.rowWidth ||
           (hasPitch && bytes.extent.x == bytes.rowPitch);
    fit += plus(corner.y, bytes.extent.y) == memory.rows ||
           (memory.size && bytes.end <= *memory.size && *memory.size - bytes.end < bytes.rowPitch);
  }
  return fit;
}

/// If so, a full reversal applies only where a pitch equals the extent of the wrong axis.
bool missesKnownPitch(const Rect &rect) {
  const auto isMisused = [](const Side *side) {
    if (!side || side->isArray || side->rowPitch == 0 || !side->allocation.rows) return false;
    const std::uint64_t pitch = allocatedPitch(side->allocation);
    return pitch != 0 && pitch != times(side->rowPitch, side->pitchUnit);
  };
  return isMisused(rect.side(Role::Source)) || isMisused(rect.side(Role::Destination));
}

/// Nearly any overrun goes away if a term is divided, so these mends need more than validity.
/// A single row may do without a pitch, but a correction that relies on that is a coincidence.
bool omitsPitch(const Rect &rect) {
  const auto omits = [](const Side &side) { return !side.isArray && side.rowPitch == 0; };
  return rect.api == Api::Memcpy2D &&
         (omits(rect.destination) || (rect.source && omits(*rect.source)));
}

bool shrinks(Mend mend) { return mend >= Mend::XToElements; }

std::vector<std::uint64_t> elementSizesOf(const Rect &rect) {
  if (rect.widthUnit > 1) return {rect.widthUnit};
  for (const Role role : {Role::Destination, Role::Source})
    if (const Side *side = rect.side(role); side && side->allocation.elementSize > 0U)
      return {*side->allocation.elementSize};
  return {4, 8, 2, 1, 16};
}

/// Whether the shrunken term now ends where the memory does, on a side that was at fault.
bool shrinksToFit(const Rect &written, const Correction &correction) {
  return std::ranges::any_of(check(written), [&](const Violation &violation) {
    const Side &side = *correction.rect.side(violation.role);
    const Allocation &memory = side.allocation;
    const Footprint bytes = footprintOf(correction.rect, side);
    const Xyz corner = cornerOf(side, bytes);
    // Where the API counts elements, a term in bytes is likely enough by itself.
    if (correction.mend < Mend::RowsFromBytes)
      return written.widthUnit > 1 || plus(corner.x, bytes.extent.x) == memory.rowWidth ||
             bytes.extent.x == bytes.rowPitch;
    return plus(corner.y, bytes.extent.y) == memory.rows ||
           (memory.size && *memory.size - bytes.end < bytes.rowPitch);
  });
}

} // namespace

bool reversesAxes(Mend mend) { return mend >= Mend::ReverseAll && mend <= Mend::ReverseOrigins; }

std::optional<Correction> applyMend(const Rect &rect, Mend mend, std::uint64_t elementSize) {
  if (elementSize == 0) return std::nullopt;
  const auto mended = Mender(rect, elementSize).apply(mend);
  if (!mended) return std::nullopt;
  const bool findsPitch = mend == Mend::ReverseAll && missesKnownPitch(rect);
  const int fit = fitOf(*mended);
  return Correction{mend, elementSize, *mended, findsPitch || fit > 0,
                    findsPitch || fit > fitOf(rect)};
}

std::optional<Correction> findCorrection(const Rect &rect) {
  const std::vector<std::uint64_t> elementSizes = elementSizesOf(rect);
  std::optional<Correction> best;
  int bestFit = -1;
  for (int index = 0; index <= static_cast<int>(Mend::HeightFromBytes); ++index) {
    const auto mend = static_cast<Mend>(index);
    for (const std::uint64_t elementSize : elementSizes) {
      auto candidate = applyMend(rect, mend, elementSize);
      if (!candidate || !check(candidate->rect).empty() || omitsPitch(candidate->rect)) continue;
      if (footprintOf(candidate->rect, candidate->rect.destination).isEmpty()) continue;
      if (shrinks(mend) && !shrinksToFit(rect, *candidate)) continue;
      if (mend == Mend::ReverseAll && missesKnownPitch(rect)) return candidate;
      if (const int fit = fitOf(candidate->rect); fit > bestFit) {
        best = candidate;
        bestFit = fit;
      }
    }
  }
  // Where several steps came to nothing, name the mend that has only the others.
  if (best)
    for (const Mend simpler :
         {Mend::ReverseRegion, Mend::WidthToBytes, Mend::WidthToElements, Mend::HeightFromBytes})
      if (auto same = applyMend(rect, simpler, best->elementSize); same && same->rect == best->rect)
        return same;
  return best;
}

} // namespace hetcheck::geometry
