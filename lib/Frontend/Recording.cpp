#include "Recording.h"

#include "Instantiation.h"
#include "NvccMacro.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/DiagnosticAST.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/Sema.h>

namespace hetcheck {
namespace {

namespace diag = clang::diag;
using clang::SourceLocation;

/// Clang keeps the statement whole after these. nvcc takes `%laneid` for `%%laneid`.
constexpr unsigned harmlessErrors[] = {diag::err_asm_invalid_escape};

constexpr unsigned absences[] = {diag::err_pp_file_not_found, diag::err_undeclared_var_use,
                                 diag::err_unknown_typename,  diag::err_no_member,
                                 diag::err_no_template,       diag::warn_pp_undef_identifier};

void skipRestOfDirective(clang::Preprocessor &preprocessor) {
  // The parser can be reached only as the handler of code completion.
  if (auto *parser = static_cast<clang::Parser *>(preprocessor.getCodeCompletionHandler()))
    parser->SkipUntil(clang::tok::annot_pragma_openmp_end, clang::Parser::StopBeforeMatch);
}

class FileRecorder final : public clang::PPCallbacks {
public:
  explicit FileRecorder(Recording &recording) : recording_(recording) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID, SourceLocation) override {
    if (reason == LexedFileChangeReason::EnterFile) recording_.files.push_back(file);
  }
  void SourceRangeSkipped(clang::SourceRange range, SourceLocation) override {
    recording_.skipped.push_back(range);
  }
  void Ifndef(SourceLocation, const clang::Token &name,
              const clang::MacroDefinition &definition) override {
    if (!definition) recording_.missingMacros.push_back(name.getIdentifierInfo());
  }

private:
  Recording &recording_;
};

/// Clang rejects a `__shared__` variable with a constructor, and with it the whole instance of a
/// template. So in a template it is a `__device__` variable, and each instance changes it back.
class SharedInTemplates final : public clang::ASTConsumer {
public:
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl *declaration : group)
      if (!declaration->getASTContext().getSourceManager().isInSystemHeader(
              declaration->getLocation()))
        visit(*declaration);
    return true;
  }

private:
  static void visit(clang::Decl &declaration) {
    if (auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) return exchange(*variable);
    clang::Decl *inner = &declaration;
    if (auto *generic = llvm::dyn_cast<clang::TemplateDecl>(inner))
      inner = generic->getTemplatedDecl();
    if (const auto *scope = llvm::dyn_cast_or_null<clang::DeclContext>(inner))
      for (clang::Decl *member : scope->noload_decls()) visit(*member);
  }

  static void exchange(clang::VarDecl &variable) {
    constexpr llvm::StringLiteral mark = "hetcheck: shared";
    clang::ASTContext &context = variable.getASTContext();
    if (variable.isTemplated()) {
      if (!variable.isStaticLocal() || !variable.hasAttr<clang::CUDASharedAttr>()) return;
      variable.dropAttr<clang::CUDASharedAttr>();
      variable.addAttr(clang::CUDADeviceAttr::Create(context));
      variable.addAttr(clang::AnnotateAttr::CreateImplicit(context, mark, nullptr, 0));
    } else if (const auto *note = variable.getAttr<clang::AnnotateAttr>();
               note && note->getAnnotation() == mark) {
      variable.dropAttr<clang::CUDADeviceAttr>();
      variable.addAttr(clang::CUDASharedAttr::Create(context));
      variable.setInit(nullptr);
    }
  }
};

} // namespace

void Recording::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                 const clang::Diagnostic &diagnostic) {
  const unsigned id = diagnostic.getID();
  lacksHeader |= id == diag::err_pp_file_not_found;
  // A missing header may have defined the macro that an #if takes for 0.
  const bool isGuess = id == diag::warn_pp_undef_identifier && lacksHeader &&
                       !diagnostic.getArgIdentifier(0)->getName().starts_with('_');
  if ((level < clang::DiagnosticsEngine::Error && !isGuess) ||
      llvm::is_contained(harmlessErrors, id))
    return;
  if (id == diag::err_shared_var_init) rejectedVariable = diagnostic.getLocation();
  // Clang stays for ever at a clause whose name it knows and which it cannot parse.
  if (id == diag::err_omp_unexpected_clause && !errors.empty() &&
      errors.back().location == diagnostic.getLocation())
    return skipRestOfDirective(*preprocessor);
  llvm::SmallString<128> message;
  diagnostic.FormatDiagnostic(message);
  errors.push_back({diagnostic.getLocation(), std::string(message),
                    id == diag::err_bracket_depth_exceeded, llvm::is_contained(absences, id)});
}

std::unique_ptr<clang::ASTConsumer>
RecordingAction::CreateASTConsumer(clang::CompilerInstance &compiler, llvm::StringRef) {
  clang::Preprocessor &preprocessor = compiler.getPreprocessor();
  preprocessor.addPPCallbacks(std::make_unique<FileRecorder>(recording_));
  recording_.preprocessor = &preprocessor;
  compiler.getDiagnostics().setSeverity(diag::warn_pp_undef_identifier, diag::Severity::Warning,
                                        {});
  // The words of a directive that Clang would drop with a warning may be clauses that matter.
  compiler.getDiagnostics().setSeverity(diag::warn_omp_extra_tokens_at_eol, diag::Severity::Error,
                                        {});
  if (!compiler.getLangOpts().CUDA)
    return skippingLibraryBodies(std::make_unique<clang::ASTConsumer>());
  if (!compiler.getLangOpts().HIP) defineNvccMacroInProgram(preprocessor);
  preprocessor.setTokenWatcher([this](const clang::Token &) {
    if (recording_.rejectedVariable.isValid()) acceptRejectedVariable();
  });
  return skippingLibraryBodies(std::make_unique<SharedInTemplates>());
}

// `__shared__ cuda::barrier bar;` draws only a warning from nvcc. Clang marks the variable invalid
// and would drop each use of it, so the mark goes before the next token is read.
void RecordingAction::acceptRejectedVariable() {
  const SourceLocation location = std::exchange(recording_.rejectedVariable, {});
  for (clang::Decl *declaration : getCompilerInstance().getSema().CurContext->noload_decls()) {
    auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    if (!variable || variable->getLocation() != location ||
        !llvm::isa_and_present<clang::CXXConstructExpr>(variable->getInit()))
      continue;
    variable->setInvalidDecl(false);
    // The constructor never runs.
    variable->setInit(nullptr);
    std::erase_if(recording_.errors, [&](auto &error) { return error.location == location; });
  }
}

} // namespace hetcheck
