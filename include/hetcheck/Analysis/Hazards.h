// Finds the unfinished commands that an operation collides with.
#pragma once

#include "hetcheck/Analysis/Timeline.h"

namespace hetcheck::ordering {

/// What the ordering checks work on.
struct Study {
  Context &context;
  Footprints &footprints;
  const Timeline &timeline;
};

/// An operation touches bytes that an earlier command may still be using, and one of them writes.
struct Hazard {
  Time earlier = 0, later = 0;
  const Touch *first = nullptr, *second = nullptr;
  Meeting meeting;

  Doubt doubt() const { return meeting.doubt.value_or(Doubt::Lost); }
};

struct HazardFilter {
  /// Asked before any bytes are compared.
  std::function<bool(const Operation &earlier, const Operation &later)> isWanted;
  /// May give a hazard a doubt, or drop it by returning false.
  std::function<bool(Hazard &)> weigh;
};

/// Calls `report` on the surest hazard of each pair of operations. The later one is a `Later`:
/// a HostUse or a Command.
template <typename Later>
void findHazards(const Study &study, const HazardFilter &filter,
                 const std::function<void(const Hazard &)> &report);

/// Whether the touches rest on so many guessed inputs that a precondition may relate those.
bool restsOnGuesses(const Study &study, std::span<const Touch *const> touches);

} // namespace hetcheck::ordering
