// CMake's commands that say how files are compiled.
#pragma once

#include "Build.h"

namespace hetcheck::build {

/// Records such a command, whose `words` are expanded. False if it is another.
bool describeTargets(llvm::StringRef command, llvm::ArrayRef<std::string> words, const Site &site,
                     Build &build);

} // namespace hetcheck::build
