#include "hetcheck/Geometry/Check.h"

#include "hetcheck/Geometry/Footprint.h"

#include <algorithm>

namespace hetcheck::geometry {
namespace {

/// The overlap test walks the rows of both sides. Past this many it finds nothing.
constexpr std::uint64_t overlapRowLimit = std::uint64_t{1} << 20;

std::optional<Rule> checkZeros(const Rect &rect, const Rules &rules) {
  const Xyz &region = rect.region;
  if (rules.zeroTerm == ZeroTerm::Refused && (region.x == 0 || region.y == 0))
    return Rule::ZeroExtent;
  if (rules.zeroTerm == ZeroTerm::HeightRefused && region.y == 0) return Rule::ZeroExtent;
  if (region.z != 0 || rules.zeroTerm == ZeroTerm::DepthMeans2D) return std::nullopt;
  if (rules.zeroTerm == ZeroTerm::Refused) return Rule::ZeroDepth;
  // A 2D extent in a 3D call silently copies nothing. An empty slab further in is deliberate.
  const bool isAtFront =
      rect.destination.origin.z == 0 && (!rect.source || rect.source->origin.z == 0);
  if (region.x != 0 && region.y != 0 && isAtFront) return Rule::ZeroDepth;
  return std::nullopt;
}

/// The rules for one side of a rect that is not empty.
class SideCheck {
public:
  SideCheck(const Rect &rect, Role role)
      : rect_(rect), rules_(rulesOf(rect.api)), side_(*rect.side(role)), memory_(side_.allocation),
        bytes_(footprintOf(rect, side_)), role_(role) {}

  bool isEmpty() const { return bytes_.isEmpty(); }

  void run(std::vector<Violation> &found) const {
    const auto report = [&](bool isBroken, Rule rule) {
      if (isBroken) found.push_back({rule, role_});
      return isBroken;
    };
    if (report(bytes_.end > largestOffset, Rule::TooLarge)) return;
    if (side_.isArray) {
      report(cutsElement(), Rule::PartialElement);
      report(leavesShape(), Rule::OutsideShape);
      return;
    }
    // One wrong pitch makes everything after it wrong, so only the first is worth telling.
    const bool hasBadPitch = report(hasShortRows(), Rule::RowPitchTooSmall) ||
                             report(hasWrongRowPitch(), Rule::WrongRowPitch) ||
                             report(hasNeedlessSlices(), Rule::SlicePitchWithoutSlices) ||
                             report(hasShortSlices(), Rule::SlicePitchTooSmall) ||
                             report(hasRaggedSlices(), Rule::SlicePitchNotWholeRows) ||
                             report(hasWrongSlicePitch(), Rule::WrongSlicePitch);
    report(cutsElement(), Rule::PartialElement);
    report(!hasBadPitch && memory_.isDeclared && leavesShape(), Rule::OutsideShape);
    report(bytes_.underruns || (memory_.size && bytes_.end > *memory_.size), Rule::OutOfBounds);
  }

private:
  bool hasShortRows() const {
    if (rules_.ignoresLonePitch && !bytes_.usesRowPitch()) return false;
    // NVIDIA's own samples copy a single row with a pitch of 0.
    if (rect_.api == Api::Memcpy2D && side_.rowPitch == 0 && !bytes_.usesRowPitch()) return false;
    const bool holdsOrigin = rules_.pitchHoldsOrigin && side_.rowPitch != 0;
    return plus(holdsOrigin ? bytes_.origin.x : 0, bytes_.extent.x) > bytes_.rowPitch;
  }

  bool hasNeedlessSlices() const {
    const Side *other = rect_.side(role_ == Role::Source ? Role::Destination : Role::Source);
    return side_.slicePitch != 0 && other && other->allocation.isFlat;
  }

  bool hasShortSlices() const {
    if (rules_.sliceTerm == SliceTerm::Bytes)
      return bytes_.slicePitch < times(bytes_.rowPitch, bytes_.extent.y);
    if (rules_.sliceTerm == SliceTerm::None || !bytes_.usesSlicePitch()) return false;
    if (side_.slicePitch == 0)
      return bytes_.extent.z > 1 &&
             (!rules_.packsSlices || (rules_.pitchHoldsOrigin && bytes_.origin.y > 0));
    return plus(bytes_.origin.y, bytes_.extent.y) > side_.slicePitch;
  }

  bool hasRaggedSlices() const {
    return rules_.hasBufferPitchRules && side_.slicePitch != 0 &&
           bytes_.slicePitch % bytes_.rowPitch != 0;
  }

  /// A 2D copy that takes one row from each slice.
  bool stepsBySlices() const {
    return memory_.slices.value_or(1) > 1 && !bytes_.usesSlicePitch() &&
           bytes_.rowPitch == allocatedSlice(memory_);
  }

  bool hasWrongRowPitch() const {
    const std::uint64_t pitch = allocatedPitch(memory_);
    if (pitch == 0 || bytes_.rowPitch == pitch || stepsBySlices()) return false;
    if (memory_.isDeclared)
      return bytes_.usesRowPitch() || (bytes_.rowPitch != bytes_.extent.x && bytes_.rowPitch != 0);
    // Other strides are legitimate: every second row, a diagonal, one field of each element.
    if (!memory_.pitch || !bytes_.usesRowPitch()) return false;
    if (bytes_.rowPitch == memory_.rowWidth) return true;
    const Side *other = rect_.side(role_ == Role::Source ? Role::Destination : Role::Source);
    if (!other || other->isArray || allocatedPitch(other->allocation) == pitch) return false;
    const bool otherHasOurs = times(other->rowPitch, other->pitchUnit) == pitch;
    const bool weHaveOthers = bytes_.rowPitch == other->allocation.pitch;
    return (otherHasOurs || weHaveOthers) && bytes_.rowPitch % pitch != 0 &&
           bytes_.end - bytes_.begin > pitch;
  }

  bool hasWrongSlicePitch() const {
    const std::uint64_t slice = allocatedSlice(memory_);
    if (slice == 0 || bytes_.slicePitch == slice || !bytes_.usesSlicePitch()) return false;
    if (memory_.isDeclared) return true;
    // The region's height where the volume's belongs.
    return memory_.slices.value_or(1) > 1 && bytes_.rowPitch == allocatedPitch(memory_) &&
           bytes_.extent.y < *memory_.rows &&
           bytes_.slicePitch == times(bytes_.rowPitch, bytes_.extent.y);
  }

  bool cutsElement() const {
    const std::uint64_t element = memory_.elementSize.value_or(1);
    if (element <= 1) return false;
    // Picking one channel out of each packed pixel is legitimate.
    if (!memory_.isDeclared && !side_.isArray && bytes_.extent.x < element) return false;
    return bytes_.extent.x % element != 0 || bytes_.origin.x % element != 0;
  }

  bool leavesShape() const {
    const Xyz corner = cornerOf(side_, bytes_);
    Xyz extent = bytes_.extent;
    if (!side_.isArray) {
      // Whole rows may be copied as one long row, and whole slices as one tall slice.
      const std::uint64_t pitch = allocatedPitch(memory_);
      const std::uint64_t rows = memory_.rows.value_or(0);
      if (stepsBySlices()) std::swap(extent.y, extent.z);
      if (bytes_.rowCount() == 1 && corner.x == 0 && pitch != 0 && extent.x % pitch == 0)
        extent = {memory_.rowWidth.value_or(pitch), extent.x / pitch, 1};
      if (extent.z == 1 && corner.y == 0 && rows != 0 && extent.y % rows == 0 && memory_.slices > 1)
        extent = {extent.x, rows, extent.y / rows};
    }
    const auto exceeds = [](std::uint64_t at, std::uint64_t count, auto bound) {
      return bound && plus(at, count) > *bound;
    };
    return exceeds(corner.x, extent.x, memory_.rowWidth) ||
           exceeds(corner.y, extent.y, memory_.rows) || exceeds(corner.z, extent.z, memory_.slices);
  }

  const Rect &rect_;
  const Rules &rules_;
  const Side &side_;
  const Allocation &memory_;
  Footprint bytes_;
  Role role_;
};

/// Both footprints have valid pitches, so their rows come in rising order.
bool shareBytes(const Footprint &a, const Footprint &b) {
  if (a.end <= b.begin || b.end <= a.begin || a.rowCount() > overlapRowLimit) return false;
  for (std::uint64_t i = 0, j = 0; i < a.rowCount() && j < b.rowCount();) {
    if (plus(a.rowBegin(i), a.extent.x) <= b.rowBegin(j))
      ++i;
    else if (plus(b.rowBegin(j), b.extent.x) <= a.rowBegin(i))
      ++j;
    else
      return true;
  }
  return false;
}

bool boxesMeet(const Footprint &a, const Footprint &b) {
  const auto meet = [&](std::uint64_t Xyz::*axis) {
    return a.origin.*axis < plus(b.origin.*axis, b.extent.*axis) &&
           b.origin.*axis < plus(a.origin.*axis, a.extent.*axis);
  };
  return meet(&Xyz::x) && meet(&Xyz::y) && meet(&Xyz::z);
}

std::optional<Rule> checkSharedAllocation(const Rect &rect) {
  const Footprint from = footprintOf(rect, *rect.source);
  const Footprint to = footprintOf(rect, rect.destination);
  // Sub-buffers that start at different places are different buffers.
  if (rulesOf(rect.api).hasBufferPitchRules && rect.source->offset == rect.destination.offset &&
      from.rowPitch != to.rowPitch && from.slicePitch != to.slicePitch)
    return Rule::UnequalPitches;
  if (rect.destination.isArray ? boxesMeet(from, to) : shareBytes(from, to)) return Rule::Overlap;
  return std::nullopt;
}

} // namespace

std::vector<Violation> check(const Rect &rect) {
  const Rules &rules = rulesOf(rect.api);
  if (const auto rule = checkZeros(rect, rules)) return {{*rule}};
  std::vector<Violation> found;
  const SideCheck destination(rect, Role::Destination);
  if (destination.isEmpty()) return found;
  if (rect.source) SideCheck(rect, Role::Source).run(found);
  destination.run(found);
  if (found.empty() && rect.source && rect.sharesAllocation)
    if (const auto rule = checkSharedAllocation(rect)) found.push_back({*rule});
  std::sort(found.begin(), found.end());
  return found;
}

bool overruns(const std::vector<Violation> &violations) {
  return std::ranges::any_of(violations, [](const Violation &violation) {
    return violation.rule == Rule::OutOfBounds || violation.rule == Rule::TooLarge;
  });
}

} // namespace hetcheck::geometry
