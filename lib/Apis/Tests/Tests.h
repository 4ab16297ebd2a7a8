// Test frameworks, for the built-in declarations and the real headers alike.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

void addCatch(ApiContext &api);
void addGoogleTest(ApiContext &api);

} // namespace hetcheck
