// Macros that a file needs defined in order to parse, as its errors show.
#pragma once

#include "Recording.h"
#include "hetcheck/Frontend/BuildConfiguration.h"
#include "hetcheck/Frontend/Unit.h"

namespace hetcheck {

/// Alternatives that may take errors away, the likeliest first. Only a parse tells if one does.
std::vector<BuildConfiguration> switchesToTry(const Unit &unit, const Recording &recording,
                                              const Compilation &command);

} // namespace hetcheck
