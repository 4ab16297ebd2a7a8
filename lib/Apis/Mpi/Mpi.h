// MPI, as far as it reads and writes the program's memory.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

void addMpi(ApiContext &api);

} // namespace hetcheck
