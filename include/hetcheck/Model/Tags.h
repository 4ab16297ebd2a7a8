// What the tag of a term says about its unit.
#pragma once

#include "hetcheck/Symbolic/Term.h"

namespace hetcheck {

/// Stands in Tag::axis, with no rank, for a value that some factor may have scaled, as in `n * 4`.
inline constexpr std::uint8_t ScaledAxis = 0xFF;

/// Whether a term was multiplied by a `sizeof`.
inline bool countsBytes(Term term) { return term && term.tag().unitBytes != 0; }

/// Whether a term is a variable's value, or a sum of such, that nothing has scaled.
inline bool isPlainCount(Term term) {
  const Tag tag = term ? term.tag() : Tag();
  return tag.extent != 0 && tag.unitBytes == 0 && tag.rank == 0 && tag.axis != ScaledAxis;
}

} // namespace hetcheck
