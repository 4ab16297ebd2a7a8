// Heterogeneous code in the text that the preprocessor skipped.
#pragma once

#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Unit.h"

#include <span>

namespace clang {
class Preprocessor;
} // namespace clang

namespace hetcheck {

/// One entry for each kernel in `skipped`, and one for each range that does some work. Text under
/// `#if 0` is a comment, and has none.
std::vector<RemovedCode> findRemovedCode(const Unit &unit, clang::Preprocessor &preprocessor,
                                         const Compilation &command,
                                         std::span<const clang::SourceRange> skipped);

} // namespace hetcheck
