// The pages of docs/checks, as the program shows them.
#pragma once

#include "hetcheck/Report/Sarif.h"

namespace hetcheck {

/// `text` starts with a `# NAME` line, and its next paragraph with the summary.
CheckPage readPage(std::string_view name, std::string_view text);

/// One for each check, and last one for unused suppressions.
std::vector<CheckPage> checkPages();

} // namespace hetcheck
