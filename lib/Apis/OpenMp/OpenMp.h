// OpenMP: target regions, the device's data environment, tasks, and the directives of the host.
#pragma once

#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {

void addOpenMp(Evaluator &evaluator);

} // namespace hetcheck
