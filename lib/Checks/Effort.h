// Keeps one hard kernel from costing its time again in every launch and every unrolled copy.
#pragma once

#include "hetcheck/Model/Finding.h"

#include <map>

namespace hetcheck {

/// What has been spent on one kernel's conflicts that turned out neither absent nor certain.
struct Effort {
  std::uint64_t wasted = 0;
  std::map<std::pair<Place, Place>, unsigned> attempts;
};

} // namespace hetcheck
