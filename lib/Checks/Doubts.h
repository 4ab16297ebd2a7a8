// Which comparisons a certain finding may not rest on.
#pragma once

#include "hetcheck/Model/Memory.h"

namespace hetcheck {

/// Implies `condition`, without the comparisons that `isDoubtful` picks.
Term without(Term condition, const std::function<bool(Term)> &isDoubtful);

/// Whether a test on ids rests on floating point. A size that the host computes so is an input.
bool comparesComputedReal(Term test);
/// Fixing the ids in such a test would only hide why it is in doubt.
bool isDoubtfulOnIds(Term test);
/// For a test that decides whether a step is taken, which data may steer.
bool isDoubtfulGuard(Term test);
/// For a test that makes steps a fault, which data may not.
bool isDoubtfulFault(Term test);

/// A loop whose length comes from memory may be meant to stay within its row, so the counters of
/// such loops that place the fault keep to the first iterations.
Term loopsFromDataAreShort(Term reached, Term fault);

/// No count from memory is negative, and so huge where it is compared with an unsigned id.
Term noCountWraps(Term reached);

} // namespace hetcheck
