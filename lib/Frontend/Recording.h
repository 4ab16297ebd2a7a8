// What Clang tells us while it parses.
#pragma once

#include <clang/Basic/Diagnostic.h>
#include <clang/Frontend/FrontendAction.h>

namespace clang {
class Preprocessor;
} // namespace clang

namespace hetcheck {

class Recording final : public clang::DiagnosticConsumer {
public:
  struct Error {
    clang::SourceLocation location;
    std::string message;
    bool endsParse = false;
    bool isAbsence = false;
  };

  /// Only those that may have cost some code.
  std::vector<Error> errors;
  std::vector<clang::FileID> files;
  std::vector<clang::SourceRange> skipped;
  /// The macros that `#ifndef` found undefined.
  std::vector<const clang::IdentifierInfo *> missingMacros;
  /// A __shared__ variable that Clang has just rejected for its constructor.
  clang::SourceLocation rejectedVariable;
  bool lacksHeader = false;
  /// Set once the parse has begun.
  clang::Preprocessor *preprocessor = nullptr;

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override;
};

/// Parses, fills `recording`, and lets through what nvcc accepts and Clang does not.
class RecordingAction final : public clang::ASTFrontendAction {
public:
  explicit RecordingAction(Recording &recording) : recording_(recording) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef file) override;
  void acceptRejectedVariable();

  Recording &recording_;
};

} // namespace hetcheck
