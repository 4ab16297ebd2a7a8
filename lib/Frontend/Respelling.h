// What nvcc accepts and Clang rejects, where only a parse can tell.
#pragma once

#include "Recording.h"
#include "hetcheck/Frontend/Completion.h"
#include "hetcheck/Frontend/Unit.h"

namespace hetcheck {

/// Puts in the `template` keywords that the errors ask for, and the `__device__` or `__global__`
/// that a definition leaves to its declaration.
void respell(Unit &unit, const Recording &recording, Completion &completion);

} // namespace hetcheck
