// One fault is one finding: those with one cause become notes of the first.
#pragma once

#include "hetcheck/Report/Report.h"

namespace hetcheck {

/// Whether both are parts of one fault.
bool haveOneCause(const Finding &first, const Finding &second);

/// Comes after fingerprints, suppressions and the baseline, which are about the single findings.
void groupFindings(Report &report);

} // namespace hetcheck
