// OpenStream: tasks that are ordered by the streams between them.
//
// A file with its pragmas is run concretely. The Scheduler matches windows and runs the tasks,
// which gives a Trace, and `lower` writes that into the model as commands and waits.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

void addOpenStream(ApiContext &api);

} // namespace hetcheck
