// The program.
#pragma once

#include <span>

namespace hetcheck {

/// Takes the words after the program's name and returns the exit code.
int runCommandLine(std::span<const char *const> arguments);

} // namespace hetcheck
