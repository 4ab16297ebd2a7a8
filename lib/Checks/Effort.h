// Keeps one hard kernel from costing its time again in every launch and every unrolled copy.
#pragma once

#include "hetcheck/Model/Memory.h"

#include <map>

namespace hetcheck {

/// A place, and the one in the kernel's own body that leads to it. These tell the uses of a helper
/// apart, but not the instances of a template.
using Usage = std::pair<Place, Place>;
inline Usage usageOf(const Site *site) {
  const Site *outermost = site;
  while (outermost->caller) outermost = outermost->caller;
  return {site->place, outermost->place};
}

/// What has been spent on one kernel's conflicts that turned out neither absent nor certain.
struct Effort {
  std::uint64_t wasted = 0;
  std::map<std::pair<Usage, Usage>, unsigned> attempts;
};

} // namespace hetcheck
