// A local search for a witness. It only evaluates the query, and so can deal with any operator.
#pragma once

#include "Query.h"

namespace hetcheck::symbolic {

/// Takes a conjunct that fails, and gives one unknown the nearest value that would mend it, until
/// none fails. Never gives Unsat. `values` has where the unknowns start, and gains a witness's.
Solution walkToWitness(const Query &query, TermMap<Int> &values, Budget &budget);
/// Puts what `witness` gives the query's unknowns into `values`.
void keepValues(const Query &query, const Valuation &witness, TermMap<Int> &values);

} // namespace hetcheck::symbolic
