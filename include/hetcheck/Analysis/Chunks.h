// What the checks of distributed tasks share: the region that one chunk declares.
#pragma once

#include "hetcheck/Analysis/Context.h"

namespace hetcheck {

/// The elements from `low` up to `high`, which is left out. Slowest dimension first.
struct Box {
  std::vector<Term> low, high;
};

/// What `region` of `task` stands for in one chunk, within its buffer.
Box regionOf(Context &context, const DistributedTask &task, const DeclaredRegion &region,
             const Box &chunk);
Box wholeTask(const DistributedTask &task);
Term isOccupied(Terms &terms, const Box &box);
/// Whether the range mapper was followed.
bool isKnown(const DeclaredRegion &region);
/// Like "[0, 16) x [4, 8)".
std::string describe(const Box &box, const Valuation &values);

} // namespace hetcheck
