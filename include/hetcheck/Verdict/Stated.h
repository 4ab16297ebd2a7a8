// The conditions that a configuration states for a kernel.
#pragma once

#include "hetcheck/Model/Options.h"
#include "hetcheck/Model/Program.h"

namespace hetcheck {

/// Those that `options` has under the kernel's plain or qualified name.
std::vector<std::string> statedFor(const Kernel &kernel, const AnalysisOptions &options);

/// Whether `text` is an expression in the launch's own names.
bool isExpression(std::string_view text, const Launch &launch);

/// Makes those that are expressions in a launch's own names facts of it. One that a launch is seen
/// to break is a gap.
void assumeStated(Program &program, const AnalysisOptions &options);

} // namespace hetcheck
