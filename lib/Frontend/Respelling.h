// Changes to the text in memory, where Clang does not read it as a compiler for a GPU does.
#pragma once

#include "Recording.h"
#include "hetcheck/Frontend/Completion.h"
#include "hetcheck/Frontend/Unit.h"

namespace hetcheck {

/// Puts in the `template` keywords that the errors ask for, and the `__device__` or `__global__`
/// that a definition leaves to its declaration.
void respell(Unit &unit, const Recording &recording, Completion &completion);

/// Writes `::` before the program's own globals whose names a later standard has given to `std`
/// too.
void qualifyGlobals(Unit &unit, const Recording &recording, Completion &completion);

/// Puts its variant for a GPU in the place of each metadirective that has one.
void chooseVariants(Unit &unit, Completion &completion);

/// Stands for an argument that does not parse. It is never declared, and that error is not shown.
inline constexpr std::string_view unparsedArgument = "__hetcheck_unparsed";

/// Clang drops a whole launch, sizes and all, for most errors in its arguments, but keeps one that
/// calls an undeclared function. So such a call takes the place of each broken argument.
void rescueLaunches(Unit &unit, const Recording &recording, Completion &completion);

} // namespace hetcheck
