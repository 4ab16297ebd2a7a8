// Runs the checks on a model.
#pragma once

#include "hetcheck/Model/Options.h"
#include "hetcheck/Model/Program.h"

namespace hetcheck {

/// Fills the findings and the kernels' verdicts.
Analysis check(Program &program, const AnalysisOptions &options);

} // namespace hetcheck
