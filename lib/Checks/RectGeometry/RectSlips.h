// Faults of a rect that break none of its API's rules, or whose values are not known. They show in
// where the terms came from: a `sizeof`, a term of a range, the extents of the allocation.
#pragma once

#include "RectValues.h"
#include "hetcheck/Geometry/Mend.h"
#include "hetcheck/Model/Tags.h"

namespace hetcheck::axes {

struct Slip {
  /// What gives it away, for the message.
  std::string symptom;
  /// The side to draw.
  geometry::Role role = geometry::Role::Destination;
  std::optional<geometry::Correction> correction;
};

/// A copy that is valid, but does not move the elements that were meant.
std::optional<Slip> findSilentSlip(const RectCopy &copy, const SampledRect &sample);

/// A term in bytes where the API counts elements or rows.
struct WrongUnit {
  std::string symptom;
  std::optional<geometry::Mend> mend;
  /// Of the element that it was scaled by.
  std::uint64_t size = 1;
};
std::optional<WrongUnit> findWrongUnit(const RectCopy &copy);

struct Unreversed {
  /// The argument that has the range's slowest term for x, such as "the region".
  std::string argument;
  /// The range is known to count slowest first: it came from outside, shapes a buffer, or counts
  /// elements that the call scales to bytes.
  bool isSlowestFirst = false;
};
/// A range or id that reaches the rect in its own order.
std::optional<Unreversed> findUnreversed(const Program &program, const RectCopy &copy);

} // namespace hetcheck::axes
