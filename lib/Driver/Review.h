// Decides which of the workers' findings the user sees.
#pragma once

#include "Planner.h"
#include "hetcheck/Report/SourceLines.h"

namespace hetcheck {

/// Drops what lies in excluded or third-party code, names the findings by fingerprints, and
/// applies suppression comments and --possible. The report's paths are absolute.
llvm::Error review(Report &report, const Settings &settings, Planner &planner, SourceLines &lines);

/// A canonical path as every checkout would spell it.
std::string portablePath(const std::string &path);

} // namespace hetcheck
