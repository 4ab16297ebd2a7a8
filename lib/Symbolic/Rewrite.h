// Rebuilding a term from the leaves up, on a stack of its own since terms can be very deep.
#pragma once

#include "Storage.h"

namespace hetcheck::symbolic {

/// `term` with other operands, simplified.
Term rebuilt(Term term, std::span<const Term> operands);

/// Rebuilds `root`. `shortcut` gives the result for a subterm, or a null handle to have it rebuilt
/// from its operands. `done` remembers results, and overrides `shortcut`.
Term rewrite(Term root, TermMap<Term> &done, const std::function<Term(Term)> &shortcut);

} // namespace hetcheck::symbolic
