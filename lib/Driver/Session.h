// Takes the selected files through the workers, and joins their results.
#pragma once

#include "Runner.h"
#include "Selection.h"

namespace hetcheck {

struct Outcome {
  /// It is normalised, and its paths are absolute.
  Report report;
  /// As the workers gave them, in no order. The plans are the selection's.
  std::vector<std::pair<const Plan *, FileResult>> results;
};

Outcome checkSelection(const Selection &selection, Runner &runner);

} // namespace hetcheck
