// Guesses how far a term that varies between work-items can reach, in terms of the launch's sizes.
#pragma once

#include "hetcheck/Analysis/Context.h"
#include "hetcheck/Analysis/Weights.h"

namespace hetcheck {

/// A term that does not vary and is likely to be at least `term` where `condition` holds, or null.
/// The caller must have the solver confirm it.
/// With `prefersSizes` a bound that the kernel tests goes before that of an id's own range.
Term likelyMaximum(Context &context, Term term, Term condition, bool prefersSizes);

} // namespace hetcheck
