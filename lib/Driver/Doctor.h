// `hetcheck doctor`: what the program finds on this machine and would do with a file.
#pragma once

#include "Planner.h"

namespace hetcheck {

/// Describes the machine, and then each operand or else the working folder.
llvm::Expected<std::string> describeSetUp(const Settings &settings, Planner &planner);

} // namespace hetcheck
