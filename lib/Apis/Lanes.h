// What work-items exchange through shuffles, votes and reductions, in any kernel language.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

enum class Shuffle : std::uint8_t { Index, Up, Down, Xor };

/// The work-item's position in its warp.
Term laneOf(ApiContext &api);
/// The lane that a shuffle within sections of `width` lanes reads, counted like `lane`.
Term sourceLane(Shuffle kind, Term lane, Term operand, Term width);
/// What a shuffle of `value` gives, within sections of `width` lanes; 0 means the whole group.
Term shuffled(ApiContext &api, Shuffle kind, Term value, ScalarType type, Term operand,
              unsigned width);
/// The result of a call that is the same throughout a tile of `width`, or the group for 0, and is
/// made from each work-item's `value`. An aggregate result is filled in.
Term uniformResult(Call &call, Term value, unsigned width);
/// A value that differs between work-items, and is made from each one's `value`.
Term varyingValue(ApiContext &api, ScalarType type, Term value);
/// The same as uniformResult, for a result that differs between work-items, as a scan's does.
Term varyingResult(Call &call, Term value);

} // namespace hetcheck
