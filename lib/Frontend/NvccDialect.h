// Spellings that nvcc accepts and Clang does not.
#pragma once

#include <string>

namespace hetcheck {

/// Respells chevrons with spaces in them, launch sizes in braces, operands of `asm` with no comma
/// between them, and `extern "C"` with no space after it. Every token keeps its line.
std::string translateNvccDialect(std::string text);

} // namespace hetcheck
