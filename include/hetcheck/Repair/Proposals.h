// Turns what the checks know of the way to mend a fault into edits of the source.
#pragma once

#include "hetcheck/Frontend/Unit.h"
#include "hetcheck/Model/Program.h"

#include <map>

namespace hetcheck {

/// Gives each certain finding the repairs that are worth a trial, and drops all remedies. `units`
/// are those that `program` came from, which were parsed with `editedFiles`.
void proposeRepairs(std::span<Finding> findings, const Program &program,
                    std::span<Unit *const> units,
                    const std::map<std::string, std::string> &editedFiles);

} // namespace hetcheck
