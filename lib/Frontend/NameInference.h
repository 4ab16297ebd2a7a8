// Infers stand-ins for the names that a parse found undeclared.
#pragma once

#include "Recording.h"
#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Completion.h"

namespace hetcheck {

/// Adds stand-ins to `completion`, and revises those that the errors speak against.
void inferStandIns(const Recording &recording, const Compilation &command, Completion &completion);

} // namespace hetcheck
