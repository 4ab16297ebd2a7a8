// Shows that two accesses do not meet, by taking their distance apart along its strides.
//
// If `distance` is `stride * rows + rest`, and a stride is longer than the rest can ever be, then
// the two meet only where `rows` is 0. That leaves two simpler questions, and what it asks of the
// stride is the condition that programs leave unsaid:
//   if (x < width && y < height)
//     image[y * pitch + x] = value;       // rows stay apart if pitch >= width
#pragma once

#include "hetcheck/Analysis/Conflicts.h"

namespace hetcheck {

/// Whether a proof may take a further condition. A null one admits none.
using Admission = std::function<bool(Term)>;

/// The conditions on the launch's sizes under which the two do not meet where `reached` holds.
/// Nothing if none were found. `launch` may be null.
std::optional<std::vector<Term>> separate(Context &context, const Launch *launch, Term reached,
                                          const Overlap &overlap, const Admission &admits);

} // namespace hetcheck
