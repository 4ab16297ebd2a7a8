// Lets a kernel's verdict from its callers in other files replace the one from free arguments.
#pragma once

#include "CheckFile.h"

namespace hetcheck {

/// Removes what is replaced from the reports. They must be those of all callers of their files.
void replaceFreeVerdicts(std::span<FileResult> results, LinkGraph &graph);

} // namespace hetcheck
