// What the checks of distributed tasks share.
#pragma once

#include "CheckContext.h"
#include "hetcheck/Analysis/Chunks.h"
#include "hetcheck/Verdict/Judge.h"

namespace hetcheck {

/// Null for a host task.
inline const Launch *launchOf(const Context &context, const DistributedTask &task) {
  return task.launch ? &context.program().launches[*task.launch] : nullptr;
}

/// That `bad` holds of a task which is submitted under `guard`. `launch` may be null.
inline Fault faultOfTask(const HostRun &run, const Launch *launch, Term guard, Term bad) {
  const Term reached = relatedPart(guard, bad);
  return {.run = &run, .launch = launch, .reached = reached, .bad = bad, .alive = reached};
}

} // namespace hetcheck
