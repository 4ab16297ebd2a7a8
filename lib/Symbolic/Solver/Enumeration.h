// Trying all values. It only evaluates the query, and so can deal with any operator.
#pragma once

#include "Query.h"

namespace hetcheck::symbolic {

/// Tries every value of every symbol, if they are few and there are no functions.
Solution enumerateSymbols(const Query &query, Budget &budget);

} // namespace hetcheck::symbolic
