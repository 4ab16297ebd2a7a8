#include "RectSlips.h"

#include "hetcheck/Geometry/Check.h"
#include "hetcheck/Geometry/Footprint.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::axes {
namespace {

using geometry::Mend;
using geometry::Role;
constexpr std::array Roles{Role::Destination, Role::Source};
/// A small number of bytes may be written out, to pick one field of each element.
constexpr std::uint64_t WidestField = 16;
constexpr std::uint64_t WidestElement = 64;

class SlipSearch {
public:
  SlipSearch(const RectCopy &copy, const SampledRect &sample, Role role)
      : copy_(copy), rect_(sample.rect), terms_(*sideOf(copy, role)), side_(*rect_.side(role)),
        memory_(sample.memory(role)), role_(role),
        element_(side_.allocation.elementSize.value_or(1)) {}

  std::optional<Slip> run() const {
    if (std::optional<Slip> slip = exchangedRegion()) return slip;
    if (element_ < 2 || copy_.widthInElements) return std::nullopt;
    return countsBytes(copy_.region[0]) ? unscaledOriginOrPitch() : unscaledWidth();
  }

private:
  /// The first of the mends that breaks no rule which the call kept.
  std::optional<Slip> mend(std::string symptom, std::span<const Mend> mends) const {
    const std::vector<geometry::Violation> before = geometry::check(rect_);
    for (const Mend kind : mends)
      if (const auto correction = geometry::applyMend(rect_, kind, element_);
          correction && std::ranges::includes(before, geometry::check(correction->rect)))
        return Slip{std::move(symptom), role_, correction};
    return std::nullopt;
  }

  /// Packed rows on both sides move the same bytes, whatever their length.
  bool isFlatCopy() const {
    return std::ranges::all_of(Roles, [&](Role role) {
      const geometry::Side *side = rect_.side(role);
      return !side ||
             (!side->allocation.pitch && (side->rowPitch == 0 || side->rowPitch == rect_.region.x));
    });
  }

  std::optional<Slip> exchangedRegion() const {
    const geometry::Allocation &memory = side_.allocation;
    const auto meant = geometry::applyMend(rect_, Mend::ReverseRegion, element_);
    if (!meant || !memory.rowWidth || !memory.rows) return std::nullopt;
    const geometry::Xyz whole{*memory.rowWidth, *memory.rows, memory.slices.value_or(1)};
    // A matrix of one row or column is the same bytes either way.
    if (geometry::footprintOf(meant->rect, side_).extent != whole || isFlatCopy() ||
        rect_.region.y == 1 || whole.y == 1)
      return std::nullopt;
    return mend("the region has the extents of the allocation in the wrong order",
                std::array{Mend::ReverseRegion});
  }

  /// Whether the program writes its sizes with `sizeof`, or the row came from the same variable.
  bool widthLooksUnscaled() const {
    const Term row = memory_.layout ? memory_.layout->extent[0] : Term();
    const std::uint32_t name = copy_.region[0].tag().extent;
    const auto speaks = [&](Term term) {
      return term && (countsBytes(term) || (name != 0 && term.tag().extent == name));
    };
    return (name != 0 || rect_.region.x > WidestField || side_.allocation.rowWidth) &&
           (side_.isArray || speaks(row) || speaks(terms_.rowPitch) ||
            (memory_.object && speaks(memory_.object->size)));
  }

  std::optional<Slip> unscaledWidth() const {
    const std::uint64_t scaled = rect_.region.x * element_;
    const std::uint64_t pitch = side_.rowPitch == 0 ? rect_.region.x : side_.rowPitch;
    const bool fillsMemory =
        !countsBytes(terms_.rowPitch) &&
        pitch * element_ * rect_.region.y * rect_.region.z == side_.allocation.size;
    const bool isWholeRow =
        side_.allocation.rowWidth
            ? scaled == side_.allocation.rowWidth
            : fillsMemory || (scaled == side_.rowPitch && countsBytes(terms_.rowPitch));
    std::string symptom =
        fmt::format("the region covers {} of the {} bytes in each row", rect_.region.x, scaled);
    if (isWholeRow && widthLooksUnscaled())
      return mend(std::move(symptom), fillsMemory
                                          ? std::array{Mend::XAndPitchesToBytes, Mend::XToBytes}
                                          : std::array{Mend::XToBytes, Mend::XAndPitchesToBytes});
    const Term width = copy_.region[0];
    if (isPlainCount(width) && width.isConstant() && countsBytes(terms_.rowPitch) &&
        (rect_.region.x > WidestField || side_.rowPitch > WidestElement))
      return mend("the pitch is scaled to bytes, and the width is not", std::array{Mend::XToBytes});
    return std::nullopt;
  }

  std::optional<Slip> unscaledOriginOrPitch() const {
    // An origin that comes from outside may be in bytes already.
    if (const Term x = terms_.origin[0];
        isPlainCount(x) && x.isConstant() && !x.is(0) && side_.origin.x < side_.rowPitch / element_)
      return mend("the width is scaled to bytes, and the origin is not",
                  std::array{Mend::OriginsToBytes});
    const std::uint64_t scaled = side_.rowPitch * element_;
    if (!terms_.rowPitch || countsBytes(terms_.rowPitch) || rect_.region.y < 2 || scaled == 0)
      return std::nullopt;
    const std::uint64_t allocated = geometry::allocatedPitch(side_.allocation);
    const std::optional<std::uint64_t> size = side_.allocation.size;
    if (allocated != 0 ? scaled != allocated
                       : !size || *size % scaled != 0 || !isPlainCount(terms_.rowPitch) ||
                             !countsBytes(memory_.object->size))
      return std::nullopt;
    geometry::Correction meant{Mend::PitchesToBytes, element_, rect_, true};
    (role_ == Role::Source && meant.rect.source ? *meant.rect.source : meant.rect.destination)
        .rowPitch = scaled;
    if (!geometry::check(meant.rect).empty()) return std::nullopt;
    return Slip{"the width is scaled to bytes, and the pitch is not", role_, meant};
  }

  const RectCopy &copy_;
  const geometry::Rect &rect_;
  const RectSide &terms_;
  const geometry::Side &side_;
  const RectMemory &memory_;
  Role role_;
  std::uint64_t element_;
};

/// A quotient keeps its unit, as in `bytes / 4`, so only a plain multiple tells.
bool isScaled(Term term) {
  const Int unit = term ? term.tag().unitBytes : 0;
  return unit > 1 && !term.isConstant() && term.value() % unit == 0 &&
         std::ranges::all_of(summandsOf(term), [&](const Summand &part) {
           return part.coefficient % unit == 0 && part.monomial.op() != Op::Div;
         });
}

bool isTermOfRange(Term term, unsigned axis) {
  return term && term.tag().rank > 1 && term.tag().axis == axis;
}

/// `term` is the one that follows `x`.
bool isSlowestFirst(const Program &program, Term x, Term term) {
  if (countsBytes(x)) return true;
  const ObjectId holder = holderOf(term.tag());
  if (holder == 0 || holder >= program.objects.size()) return false;
  // A scalar that was put into a range says nothing of that range's order.
  const Term size = program.objects[holder].size;
  if (term.has(trait::Input | trait::HostLost) && !(size && size.range().high <= 8)) return true;
  return std::ranges::any_of(program.objects, [&](const MemoryObject &object) {
    return object.shape.size() > 1 && object.shape[1] == term &&
           object.shape[1].tag() == term.tag();
  });
}

} // namespace

std::optional<Slip> findSilentSlip(const RectCopy &copy, const SampledRect &sample) {
  for (const Role role : Roles)
    if (sample.rect.side(role))
      if (std::optional<Slip> slip = SlipSearch(copy, sample, role).run()) return slip;
  return std::nullopt;
}

std::optional<WrongUnit> findWrongUnit(const RectCopy &copy) {
  // A typed copy of single bytes may well be given the size of another type.
  const Term width = copy.region[0];
  if (copy.widthInElements && isScaled(width) &&
      (copy.elementSize == 0 || copy.elementSize == width.tag().unitBytes))
    return WrongUnit{"the width is in bytes but must count elements", Mend::WidthToElements,
                     width.tag().unitBytes};
  if (isScaled(copy.region[1]) && countsBytes(width))
    return WrongUnit{"the height is in bytes but must count rows", Mend::HeightFromBytes,
                     copy.region[1].tag().unitBytes};
  for (const Role role : Roles)
    if (const RectSide *side = sideOf(copy, role);
        side && side->pitchInElements && isScaled(side->rowPitch) &&
        side->rowPitch.tag().unitBytes == copy.elementSize)
      return WrongUnit{"a pitch is in bytes but must count elements"};
  return std::nullopt;
}

std::optional<Unreversed> findUnreversed(const Program &program, const RectCopy &copy) {
  // The range of an image has x first.
  if (copy.destination.isArray || (copy.source && copy.source->isArray)) return std::nullopt;
  // A range whose first term is a number of bytes was made for a rect.
  const auto isX = [&](Term term, bool countsElements) {
    return isTermOfRange(term, 0) && (countsElements || term.op() != Op::Symbol);
  };
  if (isX(copy.region[0], copy.widthInElements) && isTermOfRange(copy.region[1], 1))
    return Unreversed{"the region", isSlowestFirst(program, copy.region[0], copy.region[1])};
  const Term height = copy.region[1];
  const bool isRegionReversed =
      copy.region[0].tag().rank > 1 && copy.region[0].tag().axis > 0 && height.tag().rank > 1;
  for (const Role role : Roles) {
    const RectSide *side = sideOf(copy, role);
    if (!side) continue;
    if (isX(side->origin[0], side->originInElements) && isTermOfRange(side->origin[1], 1))
      return Unreversed{"an origin", isSlowestFirst(program, side->origin[0], side->origin[1])};
    if (isRegionReversed && isX(side->rowPitch, side->pitchInElements))
      return Unreversed{"a row pitch", true};
  }
  return std::nullopt;
}

} // namespace hetcheck::axes
