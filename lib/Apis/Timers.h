// Calls that read the times of events.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

/// Models a call that does not wait for `events`, and fails unless they are complete.
void readTimes(Call &call, const std::string &name, std::span<const Term> events);

} // namespace hetcheck
