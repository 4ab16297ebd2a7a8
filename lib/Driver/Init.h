// `hetcheck init`: sets a project up.
#pragma once

#include "Session.h"

namespace hetcheck {

/// Writes a configuration for a canonical folder from its check, and offers a hook and a baseline:
/// as questions on a terminal, and otherwise as text. It replaces no file.
llvm::Error setUp(const std::string &folder, const Outcome &outcome);

} // namespace hetcheck
