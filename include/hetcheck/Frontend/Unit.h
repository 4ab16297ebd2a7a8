// A parsed translation unit, as the evaluator sees it.
#pragma once

#include "hetcheck/Frontend/BuildConfiguration.h"
#include "hetcheck/Model/Finding.h"

#include <clang/Basic/SourceLocation.h>

#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
} // namespace clang

namespace hetcheck {

/// OpenCL C text that host code hands to its runtime.
struct EmbeddedSource {
  std::string text;
  /// Where each byte of `text` is written in the host unit; invalid where that is unknown.
  std::vector<clang::SourceLocation> origins;
  /// As given to clBuildProgram.
  std::string buildOptions;
};

/// Heterogeneous code that the preprocessor removed.
struct RemovedCode {
  Place begin, end;
  /// The kernels and offloaded regions that it defines, as not analysed.
  std::vector<KernelVerdict> kernels;
  /// The key of the premise that a function around it gets.
  std::string key;
  /// Whether it works with memory, and only the architecture keeps it out.
  bool needsOtherArchitecture = false;
  /// Nothing if none was found, or if what the user states rules them out.
  std::optional<BuildConfiguration> admittedBy;
};

class Unit {
public:
  virtual ~Unit() = default;

  virtual const std::string &file() const = 0;
  virtual clang::ASTContext &context() = 0;
  /// The top-level declarations outside libraries, in source order. Reading them does not load a
  /// precompiled header.
  virtual std::span<clang::Decl *const> declarations() const = 0;
  /// Whether this lies in a system, SDK or built-in header.
  virtual bool isLibrary(clang::SourceLocation location) const = 0;
  /// Where a user would look: a macro's argument where it is written, its body where it is used.
  virtual Place place(clang::SourceLocation location) const = 0;

  /// Whether stream 0 means the per-thread default stream, by flag or by macro.
  virtual bool perThreadDefaultStream() const = 0;
  /// What a macro without parameters stands for at the end of the unit, if there is one.
  virtual std::optional<std::string> macroText(std::string_view name) const = 0;
  /// Whether the main file gives a value to a macro only because no option has defined it.
  virtual bool usesDefaultMacros() const = 0;
  /// Where parse errors lie in files, and the `#include` lines that lead there, in ascending order.
  /// Clang may have dropped the statements around them.
  virtual std::span<const clang::SourceLocation> errors() const = 0;
  /// Whether the errors at one of those places arose only in other instances of the template that
  /// `function`, or the function around that lambda, is an instance of.
  virtual bool isOfOtherInstances(clang::SourceLocation error,
                                  const clang::FunctionDecl &function) const = 0;
  /// Where the errors were that stand-ins have mended.
  virtual std::span<const Place> mendedErrors() const = 0;
  virtual std::span<const RemovedCode> removedCode() = 0;

  /// What the function's own text relies on, the declarations that it names included.
  virtual const Premises &premisesOf(const clang::FunctionDecl &function) = 0;
  virtual bool isStandIn(const clang::Decl &declaration) const = 0;
  /// Whether the AST gives a variable or an enumerator a value, or a struct a size, that the
  /// program did not.
  virtual bool hasUnknownValue(const clang::Decl &declaration) = 0;

  /// Parses OpenCL C; the places of the result point into this unit's string literals.
  /// Null if Clang cannot start on it.
  virtual std::shared_ptr<Unit> parseEmbedded(const EmbeddedSource &source) = 0;
};

} // namespace hetcheck
