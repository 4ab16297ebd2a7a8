// `hetcheck run`: starts a program under the shim.
#pragma once

#include <span>

namespace hetcheck {

/// Takes the words after `run` and returns the exit status. If a signal ends the program, the same
/// signal ends this process. The shim is looked for in ../lib, from the running binary.
int runUnderShim(std::span<const char *const> arguments);

} // namespace hetcheck
