// OpenMP: target regions, the device's data environment, tasks, and the directives of the host.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

void addOpenMp(ApiContext &api);

} // namespace hetcheck
