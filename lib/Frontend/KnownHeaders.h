// The headers of well-known libraries, by the names that they declare.
#pragma once

#include "TokenLog.h"
#include "hetcheck/Frontend/Compilation.h"

namespace hetcheck {

/// The header for the undeclared name at `at`, as `<vector>`; empty if none is known. A header that
/// is not there may have included it.
std::string knownHeaderOf(const TokenLog &log, std::size_t at, const Compilation &command);

} // namespace hetcheck
