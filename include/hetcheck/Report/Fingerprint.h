// Names for findings that survive moved lines, new indentation and another checkout path.
#pragma once

#include "hetcheck/Report/Report.h"
#include "hetcheck/Report/SourceLines.h"

namespace hetcheck {

/// `report` is normalised. `portablePath` gives a path as every checkout would spell it.
void addFingerprints(Report &report, SourceLines &lines,
                     const std::function<std::string(const std::string &)> &portablePath);

} // namespace hetcheck
