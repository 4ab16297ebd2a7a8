// What reading, writing and merging cells have in common.
#pragma once

#include "hetcheck/Machine/Store.h"

namespace hetcheck {

/// A read at a symbolic offset chooses among at most this many cells. Larger arrays hold data, not
/// the handles and sizes that are worth following.
inline constexpr std::size_t MaxTableCells = 64;

/// Nothing unless `term` is a constant that can be an offset or a size.
inline std::optional<std::int64_t> smallConstant(Term term) {
  constexpr Int Limit = Int(1) << AddressBits;
  if (!term || !term.isConstant() || term.value() < -Limit || term.value() > Limit) return {};
  return static_cast<std::int64_t>(term.value());
}

/// A concrete run unrolls whole sorts and searches, and has no use for what they compute from data.
inline constexpr std::uint32_t MaxConcreteSize = 24;

/// A cell that holds no scalar.
inline Cell stretch(std::int64_t offset, std::int64_t size, Background background) {
  return {offset, size, {}, {}, std::make_shared<Background>(std::move(background))};
}

} // namespace hetcheck
