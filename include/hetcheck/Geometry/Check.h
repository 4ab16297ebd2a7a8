// Holds a rect to its API's rules and to what is known of its memory.
#pragma once

#include "hetcheck/Geometry/Rect.h"

#include <compare>
#include <vector>

namespace hetcheck::geometry {

enum class Rule : std::uint8_t {
  /// A width or height of zero, where the API refuses it.
  ZeroExtent,
  ZeroDepth,
  /// The last byte's offset does not fit in 63 bits.
  TooLarge,
  /// The rows are wider than the row pitch.
  RowPitchTooSmall,
  /// The slices are taller than the slice pitch.
  SlicePitchTooSmall,
  SlicePitchNotWholeRows,
  /// The host's side has a slice pitch, and the image has no slices.
  SlicePitchWithoutSlices,
  /// The row pitch is not the allocation's.
  WrongRowPitch,
  WrongSlicePitch,
  /// The region begins or ends inside an element.
  PartialElement,
  /// The region leaves an array or a declared shape along one axis.
  OutsideShape,
  /// The region has bytes outside the allocation.
  OutOfBounds,
  /// One buffer on both sides, with different row pitches and different slice pitches.
  UnequalPitches,
  Overlap,
};

struct Violation {
  Rule rule;
  /// The destination, for a rule that concerns no one side.
  Role role = Role::Destination;
  auto operator<=>(const Violation &) const = default;
};

/// Every rule that the rect breaks, causes before their effects. Any terms are safe to pass,
/// and a rect that breaks none costs no allocation.
std::vector<Violation> check(const Rect &rect);

/// Whether the call would touch memory that it does not own, if it were carried out.
bool overruns(const std::vector<Violation> &violations);

} // namespace hetcheck::geometry
