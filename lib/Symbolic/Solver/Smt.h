// The last rung of the ladder, and the only place that knows Z3.
#pragma once

#include "Query.h"

namespace hetcheck::symbolic {

/// Operators that integer arithmetic lacks are left uninterpreted, so Unsat is sound, and a
/// model that leans on them fails its replay and gives Unknown.
Solution solveBySmt(const Query &query, Budget &budget);

/// The same formula in SMT-LIB.
std::string smtTextOf(Term condition);

} // namespace hetcheck::symbolic
