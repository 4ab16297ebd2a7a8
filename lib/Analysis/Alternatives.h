// Splits a scenario where a lost test chooses what the program copies.
#pragma once

#include "hetcheck/Analysis/Scenarios.h"

namespace hetcheck::ordering {

/// `scenario` with each outcome of such a test that leads to the copy, or else just `scenario`.
///   if (path) matrix = readMatrix(path, &n);   else matrix = makeMatrix(n);
///   upload(onDevice, matrix, n * n);
std::vector<Scenario> alternativesOf(Context &context, const HostRun &run,
                                     const Scenario &scenario);

} // namespace hetcheck::ordering
