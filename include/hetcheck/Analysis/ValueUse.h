// Follows one loaded value through a group's shared memory, to see whether anything comes of it.
#pragma once

#include "hetcheck/Analysis/Replay.h"

namespace hetcheck {

/// False if what work-item `item` gets from `load` is not seen to reach other memory, an index or a
/// test. `replay` is set to a group, and is left at that work-item.
///   cells[lane] += cells[lane + 16];   ...   if (lane == 0) *total = cells[0];
bool mayBeUsed(const Context &context, const Launch &launch, Replay &replay, const Access &load,
               Int item);

} // namespace hetcheck
