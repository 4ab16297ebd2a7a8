// Integers that are read or stored in other widths than they were, as a union's members are.
#pragma once

#include "hetcheck/Machine/Store.h"

namespace hetcheck {

/// The integer that those bytes make; null unless they all lie in integers that are followed
/// exactly.
Term packedAt(const Contents &contents, std::int64_t offset, ScalarType type);
/// Cuts the integers that a store to those bytes would overwrite in part, so that their rest stays.
void cutAround(Contents &contents, std::int64_t offset, std::int64_t size);

} // namespace hetcheck
