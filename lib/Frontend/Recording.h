// What Clang tells us while it parses.
#pragma once

#include "Conditionals.h"
#include "TokenLog.h"
#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Model/Premise.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Frontend/FrontendAction.h>
#include <llvm/ADT/StringSet.h>

namespace clang {
class FunctionDecl;
class DeclContext;
class Preprocessor;
class Sema;
} // namespace clang

namespace hetcheck {

struct Completion;

class Recording final : public clang::DiagnosticConsumer {
public:
  struct ScopeName {
    std::string name;
    bool isInline = false;
  };
  struct Error {
    clang::SourceLocation location;
    std::string message;
    unsigned id = 0;
    bool endsParse = false;
    bool isAbsence = false;
    bool isInFunction = false;
    bool isInInstance = false;
    bool isOnDevice = false;
    /// The instance of a function template that Clang was making, if any.
    const clang::FunctionDecl *instance = nullptr;
    /// The name that it is about, and the stand-in for a type that it mentions; either may be
    /// empty.
    std::string name, standInType;
    /// Where that name was looked for, if that is a namespace or a stand-in, outermost first.
    std::optional<std::vector<ScopeName>> scope;
  };

  /// Only those that may have cost some code.
  std::vector<Error> errors;
  /// Those of templates that no stand-in arguments fit. They are no fault of the file's.
  std::vector<Error> instanceErrors;
  /// Of the instances that were made with stand-in arguments.
  std::map<const clang::FunctionDecl *, Premises> instancePremises;
  /// Whether one of those arguments should have been a value of unknown type.
  bool needsUnknownType = false;
  /// The program's tokens in the bodies that were instantiated, once for each instance.
  std::size_t instanceTokens = 0;
  /// Empty arrays and divisions by zero, which show that a constant cannot have its value.
  unsigned absurdities = 0;

  std::vector<clang::FileID> files;
  Conditionals conditionals;
  TokenLog tokens;
  /// The macros that `#ifndef` found undefined.
  std::vector<const clang::IdentifierInfo *> missingMacros;
  /// The undefined names that an #if took for 0.
  llvm::StringSet<> testedNames;
  /// A __shared__ variable that Clang has just rejected for its constructor.
  clang::SourceLocation rejectedVariable;
  bool lacksHeader = false;
  /// Whether the tokens that come now are the program's.
  bool isInProgram = false;
  /// Set once the parse has begun.
  clang::CompilerInstance *compiler = nullptr;

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override;
};

/// Whether this is written in one of the files that declare stand-ins.
bool isInStandIns(const clang::SourceManager &sources, clang::SourceLocation location);

/// Parses, fills `recording`, lets through what nvcc accepts and Clang does not, and instantiates
/// the templates that have no instance.
class RecordingAction final : public clang::ASTFrontendAction {
public:
  RecordingAction(Recording &recording, const Compilation &command, const Completion &completion)
      : recording_(recording), command_(command), completion_(completion) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef file) override;
  void record(const clang::Token &token);
  void acceptRejectedVariable();

  Recording &recording_;
  const Compilation &command_;
  const Completion &completion_;
};

/// The function that is or holds `scope`, past any lambdas and local classes; null if none.
const clang::FunctionDecl *outermostFunctionOf(const clang::DeclContext *scope);

} // namespace hetcheck
