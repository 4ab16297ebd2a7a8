// What the tag of a term says about its unit.
#pragma once

#include "hetcheck/Model/Memory.h"

namespace hetcheck {

/// Stands in Tag::axis, with no rank, for a value that some factor may have scaled, as in `n * 4`.
inline constexpr std::uint8_t ScaledAxis = 0xFF;

/// The Tag::extent of a value that the word at `offset` in `holder` has held.
constexpr std::uint32_t extentAt(ObjectId holder, std::uint32_t offset) {
  return holder + offset / 4 * MaxObjects;
}
/// The variable that a tagged value is named after; 0 for none.
constexpr ObjectId holderOf(Tag tag) { return tag.extent % MaxObjects; }

/// Whether a term was multiplied by a `sizeof`.
inline bool countsBytes(Term term) { return term && term.tag().unitBytes != 0; }

/// Whether a term is a variable's value, or a sum of such, that nothing has scaled.
inline bool isPlainCount(Term term) {
  const Tag tag = term ? term.tag() : Tag();
  return tag.extent != 0 && tag.unitBytes == 0 && tag.rank == 0 && tag.axis != ScaledAxis;
}

} // namespace hetcheck
