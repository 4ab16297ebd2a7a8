// `__NVCC__`, which programs test to learn that they are CUDA, and libraries to pick code that
// Clang cannot parse.
#pragma once

#include "hetcheck/Frontend/Flags.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace hetcheck {

/// Defines it in the main file, and in the headers that this reaches by includes in quotes or
/// through the guessed folders of `flags`, which are the project's own.
void defineNvccMacroInProgram(clang::Preprocessor &preprocessor, const Flags &flags);

} // namespace hetcheck
