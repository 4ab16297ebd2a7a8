// The routines that allocate and copy memory.
#pragma once

#include "Targets.h"

namespace hetcheck::openmp {

/// The models keep both references.
void addMemoryRoutines(ApiContext &api, Tasks &tasks, Targets &targets);

} // namespace hetcheck::openmp
