// Finds the macros and the architecture under which the preprocessor would keep a line of a file.
#pragma once

#include "Tokens.h"
#include "hetcheck/Frontend/BuildConfiguration.h"
#include "hetcheck/Frontend/Compilation.h"

#include <clang/Basic/SourceLocation.h>

#include <set>
#include <span>

namespace clang {
class Preprocessor;
} // namespace clang

namespace hetcheck {

/// As `__CUDA_ARCH__` has it when no flag names one.
inline constexpr unsigned DefaultArchitecture = 800;

class Admission {
public:
  Admission(clang::Preprocessor &preprocessor, const Compilation &command, clang::FileID file);
  Admission(const Admission &) = delete;
  Admission &operator=(const Admission &) = delete;

  /// Whether it lies under `#if 0`.
  bool isComment(clang::SourceLocation location) const;
  /// One with the fewest macros. It leaves alone those that the program, the flags or the compiler
  /// define or undefine, and an architecture that the flags name.
  std::optional<BuildConfiguration> of(clang::SourceLocation location) const;
  /// Each way in which one macro would make the conditional around the line take another arm.
  std::vector<BuildConfiguration> avoiding(clang::SourceLocation location) const;

  /// The macros that must be defined for the line to be kept, as far as its tests plainly say.
  std::set<std::string> switchesAt(clang::SourceLocation location) const;

private:
  struct Test {
    std::span<const RawToken> condition;
    /// For `#ifdef` and `#ifndef`.
    bool asksIfDefined = false;
    bool mustHold = true;
  };
  class Search;

  /// For each open conditional: the tests of its arms so far, of which all but the last failed.
  std::vector<std::vector<Test>> conditionalsAt(clang::SourceLocation location) const;
  std::vector<Test> testsAt(clang::SourceLocation location) const;

  clang::Preprocessor &preprocessor_;
  const Compilation &command_;
  clang::SourceLocation start_;
  std::string text_;
  std::vector<RawToken> tokens_;
  /// The conditional directives, each from its name to the end of its line.
  std::vector<std::span<const RawToken>> directives_;
};

} // namespace hetcheck
