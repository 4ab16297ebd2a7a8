// The queues of Unified Runtime, the layer below DPC++. Every call succeeds.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

void addUnifiedRuntime(ApiContext &api);

} // namespace hetcheck
