// Instances for the templates that hold kernels and that nothing in the file instantiates.
#pragma once

#include "Recording.h"

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace hetcheck {

/// At the end of the unit it has Clang instantiate each with its defaults, or else with stand-in
/// arguments. A function that launches a kernel goes first, since it knows the sizes.
std::unique_ptr<clang::ASTConsumer>
makeInstantiator(Recording &recording, const Compilation &command, const Completion &completion);

} // namespace hetcheck
