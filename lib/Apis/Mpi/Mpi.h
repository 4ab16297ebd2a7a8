// MPI, as far as it reads and writes the program's memory.
#pragma once

#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {

void addMpi(Evaluator &evaluator);

} // namespace hetcheck
