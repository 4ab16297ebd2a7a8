// The pages of the manual, as the program shows them.
#pragma once

#include "hetcheck/Report/Sarif.h"

namespace hetcheck {

/// `text` starts with a `# NAME` line, and its next paragraph with the summary.
CheckPage readPage(std::string_view name, std::string_view text);

/// One for each check, and last one for unused suppressions.
std::vector<CheckPage> checkPages();
/// One for each status of a kernel or a file, and each confidence.
std::vector<CheckPage> statusPages();

} // namespace hetcheck
