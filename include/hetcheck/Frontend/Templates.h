// Headers that a build makes from templates.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>
#include <string>
#include <string_view>

namespace hetcheck {

/// Where Clang finds the made headers that do not lie beside their includers.
inline constexpr std::string_view madeFolder = "/<hetcheck>/made";

/// What follows the header's name in that of its template, the longest first.
inline constexpr std::string_view templateSuffixes[] = {".cmake.in", ".cmakein", ".cmake", ".meson",
                                                        ".in"};

/// A header that exists only in memory.
struct MadeHeader {
  /// Where Clang looks for it.
  std::string path;
  /// The template, which Clang takes for its real name. Empty if the build tool supplies the text.
  std::string source;
  std::string text;
};

/// `path` without its suffix of `templateSuffixes`, if it has one.
std::string_view withoutTemplateSuffix(std::string_view path);

/// Gives a variable of the build, or nothing if its value is not known.
using BuildVariables = llvm::function_ref<std::optional<std::string>(std::string_view)>;

/// The text that CMake or Meson would make, line for line. A variable with no known value leaves
/// its own name, which is undeclared, and a `#cmakedefine` of it leaves the macro undefined.
std::string expandTemplate(std::string_view text, BuildVariables variables, bool expandsBraces);

/// What CMake's `false` is: empty, 0, OFF, NO and their like.
bool isFalseInCMake(std::string_view value);

} // namespace hetcheck
