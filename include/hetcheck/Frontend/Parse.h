// Runs Clang on one file.
#pragma once

#include "hetcheck/Frontend/Command.h"
#include "hetcheck/Frontend/Unit.h"

#include <llvm/Support/Error.h>

namespace hetcheck {

struct ParseError {
  Place place;
  std::string message;
  /// Nothing after this error was parsed.
  bool endsParse = false;
};

struct Parsed {
  std::unique_ptr<Unit> unit;
  std::vector<ParseError> errors;
  /// The files outside libraries that were read.
  std::vector<std::string> projectFiles;
};

/// Errors in the source cost only the statements that they touch. Fails if Clang cannot start.
llvm::Expected<Parsed> parse(const Command &command);

/// As parse, with `text` in place of the command's file, which need not exist.
llvm::Expected<Parsed> parseText(const Command &command, const std::string &text);

} // namespace hetcheck
