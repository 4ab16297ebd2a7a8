// What a concrete run assumes of functions that have no body and no model.
#pragma once

#include "Scheduler.h"

namespace hetcheck::openstream {

/// Nothing for a call that the evaluator's default suits.
Outcome callExternal(Call &call, const Scheduler &scheduler);

/// Whether this is `if (external(...)) return ...;` or the like, which a run is taken to pass.
bool checksExternalCall(const clang::IfStmt &statement);

} // namespace hetcheck::openstream
