// Simpler conditions that follow from a query, and so refute it if they cannot hold.
#pragma once

#include "hetcheck/Symbolic/Term.h"

namespace hetcheck::symbolic {

/// Follows from `condition`, with each size that takes long to compute as an unknown of its own.
/// Null if there is none.
///   if (rows == -1) rows = columns == -1 ? total / 1024 : total / columns;
Term withPlainSizes(Term condition, Traits sizeTraits);

/// Follows from `condition`, with the quotients and remainders of what is no size as unknowns of
/// their own. All that is kept of them is that they are digits. Null unless some are nested.
///   const int tile = id % tiles, group = id / tiles % groups, batch = id / tiles / groups;
Term withPlainDigits(Term condition, Traits sizeTraits);

} // namespace hetcheck::symbolic
