// Unknown names that can only be macros, because no declaration could stand where they do.
#pragma once

#include "TokenLog.h"

#include <string>

namespace hetcheck {

/// What follows the name in a definition that lets the code around `index` parse; nothing if the
/// name there need not be a macro.
std::optional<std::string> macroDefinitionAt(const TokenLog &log, std::size_t index,
                                             bool isInFunction);

/// The definition of a macro that stands for some text.
inline constexpr const char *emptyText = R"( "")";
/// Whether the name is undeclared and joined to a string literal.
bool isTextMacro(const TokenLog &log, std::size_t index);

/// The position of a macro's call that has the error, and that ends with no semicolon.
std::optional<std::size_t> macroLeading(const TokenLog &log, std::size_t error);

/// The position of an undeclared name that Clang has taken for the one being declared, so that it
/// reports an error at or after it and no unknown name.
///   void scale(float *RESTRICT values);
///   class EXPORTED Image {};
std::optional<std::size_t> misreadMacroNear(const TokenLog &log, std::size_t error);

} // namespace hetcheck
