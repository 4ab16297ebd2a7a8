// Guesses how far a term that varies between work-items can reach, in terms of the launch's sizes.
#pragma once

#include "hetcheck/Analysis/Context.h"

namespace hetcheck {

/// A term as a sum of `weight * varying`, where the weights are the same throughout a launch.
struct Weighted {
  Term varying, weight;
};
/// Leaves out the part that does not vary.
std::vector<Weighted> weightsOf(Term term);

/// dividend = quotient * divisor + rest, as polynomials.
struct Division {
  Term quotient, rest;
};
Division divide(Term dividend, Term divisor);

/// The sign that a term has if its leading summand outweighs the others, and sizes are positive.
bool looksPositive(Term term);

/// A term that does not vary and is likely to be at least `term` where `condition` holds, or null.
/// The caller must have the solver confirm it.
/// With `prefersSizes` a bound that the kernel tests goes before that of an id's own range.
Term likelyMaximum(Context &context, Term term, Term condition, bool prefersSizes);

} // namespace hetcheck
