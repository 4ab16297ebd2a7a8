// Runs the checks on a model.
#pragma once

#include "hetcheck/Model/Options.h"
#include "hetcheck/Model/Program.h"
#include "hetcheck/Symbolic/SolverCache.h"

namespace hetcheck {

/// Fills the findings and the kernels' verdicts. Races are searched only in the kernels for which
/// `isWanted` holds, and the others are left inconclusive. The accesses on the `watched`
/// lines, whose places have no column, are paired even where a limit ends the search for races.
Analysis check(Program &program, const AnalysisOptions &options,
               const std::function<bool(const Kernel &)> &isWanted, const std::set<Place> &watched,
               SolverCache &cache);

} // namespace hetcheck
