// A launch's skeleton, run for each of its cases, and what that says of two accesses.
#pragma once

#include "Run.h"
#include "hetcheck/Analysis/HappensBefore.h"

namespace hetcheck::order {

class Schedule {
public:
  Schedule(Context &context, const Launch &launch, bool takesFlags);

  Skeleton skeleton;
  Cases cases;
  /// One for each case.
  std::deque<Run> runs;
  /// Why there are no runs; empty if there are.
  std::string obstacle;

  /// Of work-items that were run together.
  Term unordered(Certainty certainty, Pair &pair, const Access &first, const Access &second);

private:
  Context &context_;
  std::map<std::vector<std::uint32_t>, Term> known_;
  /// Pairs of instances that have been compared.
  std::size_t work_ = 0;
};

} // namespace hetcheck::order
