// Chooses the inputs under which a run's events are replayed.
#pragma once

#include "hetcheck/Analysis/Context.h"

namespace hetcheck::ordering {

struct Scenario {
  /// A constant for every input, and for the tests of lost values that choose what is copied.
  TermMap<Term> values;
  /// The inputs whose values are not the program's own defaults, ordered by id.
  std::vector<Term> guessed;
};

/// First the defaults, with one round number for all other inputs; then a few variations that take
/// the branches which those leave out.
std::vector<Scenario> scenariosOf(Context &context, const HostRun &run);

} // namespace hetcheck::ordering
