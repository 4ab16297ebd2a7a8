// Clang's driver, as far as the front end needs it.
#pragma once

#include <string>
#include <vector>

namespace hetcheck {

/// Where Clang looks for C++ headers when it is given no flags.
std::vector<std::string> defaultIncludeFolders(const std::string &resources);

} // namespace hetcheck
