// Test frameworks, for the built-in declarations and the real headers alike.
#pragma once

#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {

void addCatch(Evaluator &evaluator);
void addGoogleTest(Evaluator &evaluator);

} // namespace hetcheck
