// Runs Clang on one file.
#pragma once

#include "hetcheck/Frontend/Compilation.h"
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
};

struct Parsed {
  std::unique_ptr<Unit> unit;
  std::vector<ParseError> errors;
  /// The files outside libraries that were read.
  std::vector<std::string> projectFiles;
};

/// What these point to must outlive the unit.
struct ParseOptions {
  /// Stands in for the command's file, which then need not exist.
  const std::string *text = nullptr;
  /// From `precompile`, for the command's preamble or for the common part of it.
  std::string_view precompiled;
  /// Receives what this parse, and those of the unit's embedded sources, take from the disk.
  Inputs *inputs = nullptr;
};

/// Errors in the source cost only the statements that they touch. Fails if Clang cannot start.
llvm::Expected<Parsed> parse(const Compilation &command, const ParseOptions &options = {});

/// As parse, with `text` in place of the command's file, which need not exist.
llvm::Expected<Parsed> parseText(const Compilation &command, const std::string &text);

} // namespace hetcheck
