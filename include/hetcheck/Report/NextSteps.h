// What a user can do about the kernels that have no verdict.
#pragma once

#include "hetcheck/Report/Report.h"

namespace hetcheck {

struct NextStep {
  std::size_t kernels = 0;
  /// A clause.
  std::string cause;
  /// An order.
  std::string action;
  /// A line of .hetcheck.yml that carries it out, or nothing.
  std::string setting;
};

/// For the few causes that cost most kernels, in that order.
std::vector<NextStep> nextStepsOf(const Report &report);

} // namespace hetcheck
