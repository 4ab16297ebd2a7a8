// What stand-ins and damaged declarations take away from a finding.
#pragma once

#include "hetcheck/Model/Program.h"

namespace hetcheck {

/// Those of the runs that go through `place`, and of their launches.
Premises premisesAt(const Program &program, const Place &place);

/// Lowers a certain finding that no trial of other choices could free from its premises. It stays
/// certain otherwise, and the caller of `check` must then make those trials.
void weighPremises(Finding &finding);

} // namespace hetcheck
