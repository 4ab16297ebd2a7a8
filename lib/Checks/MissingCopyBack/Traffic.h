// What of the device's work reaches the host in a timeline.
#pragma once

#include "hetcheck/Analysis/History.h"

namespace hetcheck::ordering {

/// In bytes.
constexpr Int LargestScalar = 8;

struct Traffic {
  Traffic(const Study &study, const History &history);

  /// From when on nothing reaches the host, or code that is not followed and may fetch it, but the
  /// flags that end loops. Never, unless the timeline is that of a whole program.
  Time quietFrom = Never;
  /// Nothing ever does, no flag either, and there is no further copy under other inputs.
  bool isSilent = false;
};

} // namespace hetcheck::ordering
