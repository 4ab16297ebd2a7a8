// The formats by which CI services mark lines of a change.
#pragma once

#include "hetcheck/Report/Report.h"

namespace hetcheck {

/// Workflow commands of GitHub Actions, one a line, and then the summary.
std::string formatGitHub(const Report &report);
/// A GitLab Code Quality report.
std::string formatGitLab(const Report &report);

} // namespace hetcheck
