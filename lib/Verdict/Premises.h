// What stand-ins and damaged declarations take away from a finding.
#pragma once

#include "hetcheck/Model/Program.h"

namespace hetcheck {

/// Those of the runs that go through `place`, and of their launches.
Premises premisesAt(const Program &program, const Place &place);

/// A premise that no trial of other choices could free the finding from, or null. The caller of
/// `check` must make those trials for the others.
const Premise *excusingPremise(const Finding &finding);

} // namespace hetcheck
