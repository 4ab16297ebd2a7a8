// What reading, writing and merging cells have in common.
#pragma once

#include "hetcheck/Machine/Store.h"

namespace hetcheck {

/// A concrete run unrolls whole sorts and searches, and has no use for what they compute from data.
inline constexpr std::uint32_t MaxConcreteSize = 24;

/// A cell that holds no scalar.
inline Cell stretch(std::int64_t offset, std::int64_t size, Background background) {
  return {offset, size, {}, {}, std::make_shared<Background>(std::move(background))};
}

} // namespace hetcheck
