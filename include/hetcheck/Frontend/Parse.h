// Runs Clang on one file.
#pragma once

#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Completion.h"
#include "hetcheck/Frontend/Inputs.h"
#include "hetcheck/Frontend/Unit.h"

#include <llvm/Support/Error.h>

namespace hetcheck {

struct ParseError {
  Place place;
  std::string message;
  /// Nothing after this error was parsed.
  bool endsParse = false;
  /// The project names a header or declaration that is not there.
  bool isAbsence = false;
  /// It lies in a function that only a device runs.
  bool isOnDevice = false;
};

struct Parsed {
  std::shared_ptr<Unit> unit;
  std::vector<ParseError> errors;
  /// The files outside libraries that were read.
  std::vector<std::string> projectFiles;
  /// The errors that stand-ins have taken away.
  std::vector<ParseError> mendedErrors;
  /// What `parseAgain` needs to read the file in the same way.
  Compilation command;
  Completion completion;
  std::string_view precompiled;
  /// How many errors there are, in instances with stand-in arguments too, and signs of constants
  /// that cannot be. A choice that adds to them is none that the program allows.
  std::size_t objections = 0;
  /// The program's tokens in all rounds and instances, as a measure of the work.
  std::size_t tokens = 0;
};

/// What these point to must outlive the unit.
struct ParseOptions {
  /// Stands in for the command's file, which then need not exist.
  const std::string *text = nullptr;
  /// From `precompile`, for the command's preamble or for the common part of it.
  std::string_view precompiled;
  /// Receives what this parse, and those of the unit's embedded sources, take from the disk.
  Inputs *inputs = nullptr;
  BuildConfiguration configuration;
};

/// Completes the file and parses it again, for as long as that helps. The errors that remain cost
/// only the statements that they touch. Fails if Clang cannot start.
llvm::Expected<Parsed> parse(Compilation command, ParseOptions options = {});

/// One parse with a completion that is given, configuration included.
llvm::Expected<Parsed> parseAgain(const Compilation &command, const Completion &completion,
                                  const ParseOptions &options);

/// The macros without which the preprocessor would remove that line. `parsed` must have its unit.
std::set<std::string> switchesAt(const Parsed &parsed, const Place &place);

} // namespace hetcheck
