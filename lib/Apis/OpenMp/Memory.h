// The routines that allocate and copy memory.
#pragma once

#include "Tasks.h"

namespace hetcheck::openmp {

/// The models keep both references.
void addMemoryRoutines(ApiContext &api, Tasks &tasks, directives::Offloads &offloads);

} // namespace hetcheck::openmp
