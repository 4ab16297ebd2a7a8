// Values that a group works out from its members' data, such as votes, counts and flags. The model
// leaves them free, though they follow from that data.
#pragma once

#include "Conflicts.h"

namespace hetcheck {

/// Whether one access depends on such a value and the other on a different test of data, so that
/// the two may exclude each other: a hit, and the default that is stored when nobody has one.
bool mayExcludeEachOther(const Conflict &conflict);

} // namespace hetcheck
