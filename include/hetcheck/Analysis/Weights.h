// Offsets as polynomials in what varies between work-items.
#pragma once

#include "hetcheck/Model/Memory.h"

namespace hetcheck {

/// A term as a sum of `weight * varying`, where the weights are the same throughout a launch.
struct Weighted {
  Term varying, weight;
};
/// Leaves out the part that does not vary.
std::vector<Weighted> weightsOf(Term term);

/// The summand with the most factors; of several, the one with the oldest.
Summand leadOf(Term term);

/// dividend = quotient * divisor + rest, as polynomials.
struct Division {
  Term quotient, rest;
};
Division divide(Term dividend, Term divisor);

/// The sign that a term has if its leading summand outweighs the others, and sizes are positive.
bool looksPositive(Term term);

} // namespace hetcheck
