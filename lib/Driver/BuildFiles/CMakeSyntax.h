// CMake's language, apart from what its commands do.
#pragma once

#include "Values.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace hetcheck::build {

struct CMakeArgument {
  enum class Kind : std::uint8_t { Bare, Quoted, Bracket };
  std::string text;
  Kind kind = Kind::Bare;
};

struct CMakeCommand {
  /// In lower case.
  std::string name;
  std::vector<CMakeArgument> arguments;
  /// Of a loop, a function or an arm. Each `elseif` and `else` is a command after its `if`.
  std::vector<CMakeCommand> body;
};

/// Takes what it can of a damaged file.
std::vector<CMakeCommand> parseCMake(llvm::StringRef text);

using CMakeLookup = llvm::function_ref<Value(llvm::StringRef)>;

/// Replaces each `${NAME}`, by its usual value or by the words of all configurations.
std::string expandCMake(const CMakeArgument &argument, CMakeLookup lookup, bool isUsual);

/// Whether the condition of an `if` holds in a build with default options.
Truth decideCMake(const std::vector<CMakeArgument> &condition, CMakeLookup lookup);

/// Replaces generator expressions by the words that they may give.
///   $<$<COMPILE_LANGUAGE:CUDA>:-DGPU>   $<BUILD_INTERFACE:include>
std::string resolveGenerators(llvm::StringRef text);

} // namespace hetcheck::build
