#include "hetcheck/Geometry/Describe.h"

#include "hetcheck/Geometry/Footprint.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hetcheck::geometry {
namespace {

std::string count(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

std::string countIn(std::uint64_t number, std::uint64_t unit) {
  return count(number, unit == 1 ? "byte" : "element");
}

std::string_view nameOf(Role role) { return role == Role::Source ? "source" : "destination"; }

std::string terms(const Rect &rect, const Xyz &value, std::uint64_t unit) {
  const bool is3D = rulesOf(rect.api).sliceTerm != SliceTerm::None;
  return fmt::format("{{{}, {}{}}}", countIn(value.x, unit), count(value.y, "row"),
                     is3D ? ", " + count(value.z, "slice") : "");
}

std::string regionTerm(const Rect &rect) {
  return "region " + terms(rect, rect.region, rect.widthUnit);
}

/// The terms that the API takes for this side; their number depends on no term's value.
std::vector<std::string> sideTerms(const Rect &rect, const Side &side) {
  const Rules &rules = rulesOf(rect.api);
  std::vector<std::string> parts;
  if (rules.hasOrigins || side.isArray)
    parts.push_back("origin " + terms(rect, side.origin, side.originUnit));
  if (side.isArray) return parts;
  parts.push_back("row pitch " + countIn(side.rowPitch, side.pitchUnit));
  if (rules.sliceTerm == SliceTerm::Bytes)
    parts.push_back("slice pitch " + count(side.slicePitch, "byte"));
  if (rules.sliceTerm == SliceTerm::Rows)
    parts.push_back("slice height " + count(side.slicePitch, "row"));
  return parts;
}

/// Such as "6 rows of 40 bytes"; empty if the shape is unknown.
std::string shapeOf(const Allocation &memory) {
  if (!memory.rowWidth || !memory.rows) return {};
  const std::string slices = memory.slices > 1U ? count(*memory.slices, "slice") + " of " : "";
  return fmt::format("{}{} of {}", slices, count(*memory.rows, "row"),
                     count(*memory.rowWidth, "byte"));
}

std::string memoryOf(const Side &side) {
  const Allocation &memory = side.allocation;
  std::vector<std::string> facts;
  if (side.offset != 0) facts.push_back(fmt::format("pointer at byte {}", side.offset));
  if (memory.size) facts.push_back(count(*memory.size, "byte") + " allocated");
  if (const std::string shape = shapeOf(memory); !shape.empty())
    facts.push_back((memory.isDeclared ? "declared as " : "") + shape);
  if (memory.pitch && memory.pitch != memory.rowWidth)
    facts.push_back(fmt::format("allocated pitch {}", *memory.pitch));
  return facts.empty() ? "" : fmt::format(" ({})", fmt::join(facts, ", "));
}

std::string faultOf(const Rect &written, const Correction &correction) {
  const std::string elements = fmt::format("elements of {}", count(correction.elementSize, "byte"));
  switch (correction.mend) {
  case Mend::DepthOfOne: return "a 2D region has a depth of 1";
  case Mend::ReverseAll:
  case Mend::ReverseRegionAndOrigins: return "the terms are reversed; the contiguous axis is first";
  case Mend::ReverseRegion:
    return fmt::format("width and {} are exchanged",
                       written.region.z == correction.rect.region.z ? "height" : "depth");
  case Mend::ReverseOrigins: return "the origin's terms are reversed";
  case Mend::ExchangePitches: return "the source and destination pitches are exchanged";
  case Mend::ExchangeOrigins: return "the source and destination origins are exchanged";
  case Mend::ExchangeSides: return "the source and destination terms are exchanged";
  case Mend::ExchangeRowAndSlicePitch: return "the row and slice pitches are exchanged";
  case Mend::ExchangeWidthAndPitch: return "the width and the pitch are exchanged";
  case Mend::XToBytes: return "the x terms count " + elements + " but must be in bytes";
  case Mend::WidthToBytes: return "the width counts " + elements + " but must be in bytes";
  case Mend::OriginsToBytes: return "the origin's x counts " + elements + " but must be in bytes";
  case Mend::PitchesToBytes: return "the pitch counts " + elements + " but must be in bytes";
  case Mend::XAndPitchesToBytes:
    return "the x terms and pitches count " + elements + " but must be in bytes";
  case Mend::UseAllocatedPitch: return "the pitch must be the allocation's";
  case Mend::UseAllocatedSlice: return "the slices must be as far apart as the allocation's";
  case Mend::NoSlicePitch: return "the image has no slices";
  case Mend::SlicePitchToBytes: return "the slice pitch counts rows but must be in bytes";
  case Mend::XToElements:
  case Mend::WidthToElements:
  case Mend::XAndPitchesToElements:
    return fmt::format("{} multiplied by the element size, {}, once too often",
                       correction.mend == Mend::WidthToElements ? "the width is"
                                                                : "the x terms are",
                       correction.elementSize);
  case Mend::RowsFromBytes: return "the y and z terms are in bytes but must count rows and slices";
  case Mend::HeightFromBytes: return "the height is in bytes but must count rows";
  }
  return {};
}

} // namespace

std::vector<std::string> describeArguments(const Rect &rect) {
  std::vector<std::string> lines{regionTerm(rect)};
  if (rect.widthUnit != 1) lines[0] += ", elements of " + count(rect.widthUnit, "byte");
  for (const Role role : {Role::Source, Role::Destination})
    if (const Side *side = rect.side(role))
      lines.push_back(fmt::format("{} {}{}", nameOf(role), fmt::join(sideTerms(rect, *side), ", "),
                                  memoryOf(*side)));
  return lines;
}

std::string describe(const Rect &rect, const Violation &violation) {
  const Side &side = *rect.side(violation.role);
  const Allocation &memory = side.allocation;
  const Footprint bytes = footprintOf(rect, side);
  const std::string_view role = nameOf(violation.role);
  switch (violation.rule) {
  case Rule::ZeroExtent:
    return fmt::format("the region's {} is 0", rect.region.y == 0 ? "height" : "width");
  case Rule::ZeroDepth: return "the region's depth is 0, so nothing is copied";
  case Rule::TooLarge: return fmt::format("the {} terms overflow the address space", role);
  case Rule::RowPitchTooSmall:
    return fmt::format(
        "rows of {}{} do not fit the {} row pitch of {}", count(bytes.extent.x, "byte"),
        bytes.extent.x > bytes.rowPitch ? "" : fmt::format(" at byte {}", bytes.origin.x), role,
        count(bytes.rowPitch, "byte"));
  case Rule::SlicePitchTooSmall:
    if (rulesOf(rect.api).sliceTerm == SliceTerm::Rows)
      return fmt::format("{} from row {} do not fit the {} slice height of {}",
                         count(bytes.extent.y, "row"), bytes.origin.y, role,
                         count(side.slicePitch, "row"));
    return fmt::format("{} of {} do not fit the {} slice pitch of {}", count(bytes.extent.y, "row"),
                       count(bytes.rowPitch, "byte"), role, count(bytes.slicePitch, "byte"));
  case Rule::SlicePitchNotWholeRows:
    return fmt::format("the {} slice pitch of {} is not a multiple of the row pitch of {}", role,
                       count(bytes.slicePitch, "byte"), count(bytes.rowPitch, "byte"));
  case Rule::SlicePitchWithoutSlices:
    return fmt::format("the {} slice pitch is {}, but must be 0 for a 1D or 2D image", role,
                       count(side.slicePitch, "byte"));
  case Rule::WrongRowPitch:
    return fmt::format("the {} row pitch is {}, but its rows are {} apart", role,
                       count(bytes.rowPitch, "byte"), count(allocatedPitch(memory), "byte"));
  case Rule::WrongSlicePitch:
    return fmt::format("the {} slices are taken to be {} apart, but are {} apart", role,
                       count(bytes.slicePitch, "byte"), count(allocatedSlice(memory), "byte"));
  case Rule::PartialElement:
    return fmt::format("a width of {} at byte {} of a row cuts the {}'s elements of {}",
                       count(bytes.extent.x, "byte"), bytes.origin.x, role,
                       count(memory.elementSize.value_or(1), "byte"));
  case Rule::OutsideShape: {
    const std::string shape = shapeOf(memory);
    return fmt::format("the region {} at {} leaves the {}{}", terms(rect, bytes.extent, 1),
                       terms(rect, cornerOf(side, bytes), 1), role,
                       shape.empty() ? "" : ", which has " + shape);
  }
  case Rule::OutOfBounds:
    if (bytes.underruns) return fmt::format("the region begins before the {}", role);
    return fmt::format("the region ends at byte {} of the {}, which has {}", bytes.end, role,
                       count(memory.size.value_or(0), "byte"));
  case Rule::UnequalPitches: return "a copy within one buffer has different pitches on its sides";
  case Rule::Overlap: return "the source and destination regions overlap";
  }
  return {};
}

std::string describe(const Rect &written, const Correction &correction) {
  const Rect &meant = correction.rect;
  std::vector<std::string> changes;
  if (written.region != meant.region) changes.push_back(regionTerm(meant));
  for (const Role role : {Role::Source, Role::Destination}) {
    if (!written.side(role)) continue;
    const auto before = sideTerms(written, *written.side(role));
    const auto after = sideTerms(meant, *meant.side(role));
    for (std::size_t index = 0; index < after.size(); ++index)
      if (before[index] != after[index])
        changes.push_back(fmt::format("{} {}", nameOf(role), after[index]));
  }
  const bool isGuess = reversesAxes(correction.mend) && !correction.fitsExactly;
  return fmt::format("{}{}: pass {}", isGuess ? "perhaps " : "", faultOf(written, correction),
                     fmt::join(changes, ", "));
}

std::string_view nameOf(Rule rule) {
  switch (rule) {
  case Rule::ZeroExtent: return "zero-extent";
  case Rule::ZeroDepth: return "zero-depth";
  case Rule::TooLarge: return "too-large";
  case Rule::RowPitchTooSmall: return "row-pitch-too-small";
  case Rule::SlicePitchTooSmall: return "slice-pitch-too-small";
  case Rule::SlicePitchNotWholeRows: return "slice-pitch-not-whole-rows";
  case Rule::SlicePitchWithoutSlices: return "slice-pitch-without-slices";
  case Rule::WrongRowPitch: return "wrong-row-pitch";
  case Rule::WrongSlicePitch: return "wrong-slice-pitch";
  case Rule::PartialElement: return "partial-element";
  case Rule::OutsideShape: return "outside-shape";
  case Rule::OutOfBounds: return "out-of-bounds";
  case Rule::UnequalPitches: return "unequal-pitches";
  case Rule::Overlap: return "overlap";
  }
  return {};
}

} // namespace hetcheck::geometry
