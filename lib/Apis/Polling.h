// Calls that ask whether work is complete.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

/// Returns whether the answer is yes, which proves as much as `wait` does. Loops are taken to end,
/// so that is the answer in the summarised rest of a polling loop.
Term poll(ApiContext &api, llvm::function_ref<void()> wait);

} // namespace hetcheck
