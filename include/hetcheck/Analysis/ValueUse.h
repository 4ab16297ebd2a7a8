// Follows unset values through a group's shared memory, to see whether anything comes of them.
#pragma once

#include "hetcheck/Analysis/Replay.h"

namespace hetcheck {

/// False if what work-item `item` gets from `load` is not seen to reach other memory, an index or a
/// test. `replay` is set to a group, and is left at that work-item.
///   cells[lane] += cells[lane + 16];   ...   if (lane == 0) *total = cells[0];
bool mayBeUsed(const Context &context, const Launch &launch, Replay &replay, const Access &load,
               Int item);

/// The same for all that the group loads from `object` before storing there, through all loops.
///   for (int i = t; i < rows * pitch; i += threads) tile[i] *= scale;       // the padding too
bool mayUseUnset(const Context &context, const Launch &launch, Replay &replay, ObjectId object);

} // namespace hetcheck
