// `__NVCC__`, which programs test to learn that they are CUDA, and libraries to pick code that
// Clang cannot parse.
#pragma once

namespace clang {
class Preprocessor;
} // namespace clang

namespace hetcheck {

/// Defines it in the main file, and in the headers that this reaches by includes in quotes.
void defineNvccMacroInProgram(clang::Preprocessor &preprocessor);

} // namespace hetcheck
