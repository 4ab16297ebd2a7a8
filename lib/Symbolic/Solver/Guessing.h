// Searches that only evaluate the query, and so can deal with any operator.
#pragma once

#include "Query.h"

namespace hetcheck::symbolic {

/// Tries every value of every symbol, if they are few and there are no functions.
Solution enumerateSymbols(const Query &query, Budget &budget);

/// Walks among small values, changing a symbol of a conjunct that fails. Never gives Unsat.
Solution walkToWitness(const Query &query, Budget &budget);

} // namespace hetcheck::symbolic
