#include "Recording.h"

#include "Instantiation.h"
#include "StandInInstances.h"
#include "StandInText.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/DiagnosticAST.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>

namespace hetcheck {
namespace {

namespace diag = clang::diag;
using clang::SourceLocation;

/// Clang keeps the statement whole after these. nvcc takes `%laneid` for `%%laneid`, and a
/// dependent type without its `typename`.
constexpr unsigned harmlessErrors[] = {diag::err_asm_invalid_escape, diag::err_typename_missing};

constexpr unsigned absurdWarnings[] = {diag::ext_typecheck_zero_array_size,
                                       diag::warn_remainder_division_by_zero};

constexpr unsigned absences[] = {diag::err_pp_file_not_found, diag::err_undeclared_var_use,
                                 diag::err_unknown_typename,  diag::err_no_member,
                                 diag::err_no_template,       diag::warn_pp_undef_identifier};

/// SYCL 2020 has the name that programs for SYCL 1.2.1 give themselves.
///   namespace sycl = cl::sycl;
bool repeatsSyclNamespace(const clang::Diagnostic &diagnostic) {
  const unsigned id = diagnostic.getID();
  if ((id != diag::err_redefinition && id != diag::err_redefinition_different_kind) ||
      diagnostic.getArgKind(0) != clang::DiagnosticsEngine::ak_identifierinfo ||
      !diagnostic.getArgIdentifier(0)->isStr("sycl"))
    return false;
  const clang::SourceManager &sources = diagnostic.getSourceManager();
  const llvm::StringRef line(sources.getCharacterData(diagnostic.getLocation()));
  return line.take_until([](char byte) { return byte == ';'; }).rtrim().ends_with("cl::sycl");
}

void skipRestOfDirective(clang::Preprocessor &preprocessor) {
  // The parser can be reached only as the handler of code completion.
  if (auto *parser = static_cast<clang::Parser *>(preprocessor.getCodeCompletionHandler()))
    parser->SkipUntil(clang::tok::annot_pragma_openmp_end, clang::Parser::StopBeforeMatch);
}

class FileRecorder final : public clang::PPCallbacks {
public:
  explicit FileRecorder(Recording &recording) : recording_(recording) {}

  // What comes before the stand-ins may or may not be precompiled, so its tokens never count.
  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind kind, clang::FileID,
                        SourceLocation) override {
    const clang::SourceManager &sources = recording_.compiler->getSourceManager();
    if (reason == LexedFileChangeReason::EnterFile) recording_.files.push_back(file);
    const bool isStandIns = isInStandIns(sources, sources.getLocForStartOfFile(file));
    isPastPreamble_ |= isStandIns;
    recording_.isInProgram = isPastPreamble_ && !isStandIns && kind == clang::SrcMgr::C_User;
  }
  void Ifndef(SourceLocation, const clang::Token &name,
              const clang::MacroDefinition &definition) override {
    if (!definition) recording_.missingMacros.push_back(name.getIdentifierInfo());
  }

private:
  Recording &recording_;
  bool isPastPreamble_ = false;
};

std::optional<std::vector<Recording::ScopeName>> pathOf(const clang::DeclContext *scope) {
  std::vector<Recording::ScopeName> path;
  for (; !scope->isTranslationUnit(); scope = scope->getParent()) {
    if (scope->isTransparentContext()) continue;
    const auto *named = llvm::dyn_cast<clang::NamedDecl>(scope);
    if (!named || !named->getIdentifier() ||
        !(scope->isNamespace() ||
          isInStandIns(named->getASTContext().getSourceManager(), named->getLocation())))
      return std::nullopt;
    path.insert(path.begin(), {named->getName().str(), scope->isInlineNamespace()});
  }
  return path;
}

/// Takes from the arguments of a diagnostic what the inference of stand-ins needs.
void readArguments(const clang::Diagnostic &diagnostic, Recording::Error &error) {
  using Engine = clang::DiagnosticsEngine;
  for (unsigned index = diagnostic.getNumArgs(); index-- > 0;) {
    const Engine::ArgumentKind kind = diagnostic.getArgKind(index);
    if (kind == Engine::ak_std_string) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Clang keeps every argument as a number
    void *argument = reinterpret_cast<void *>(diagnostic.getRawArg(index));
    if (kind == Engine::ak_identifierinfo && argument)
      error.name = diagnostic.getArgIdentifier(index)->getName();
    if (kind == Engine::ak_declarationname)
      error.name = clang::DeclarationName::getFromOpaquePtr(argument).getAsString();
    if (kind == Engine::ak_declcontext && argument)
      error.scope = pathOf(static_cast<const clang::DeclContext *>(argument));
    if (kind != Engine::ak_qualtype || !argument) continue;
    const clang::QualType type = clang::QualType::getFromOpaquePtr(argument);
    if (const clang::RecordDecl *record = type->getAsRecordDecl()) error.scope = pathOf(record);
    for (const auto *alias = type->getAs<clang::TypedefType>(); alias;
         alias = alias->desugar()->getAs<clang::TypedefType>())
      if (isInStandIns(diagnostic.getSourceManager(), alias->getDecl()->getLocation()))
        error.standInType = alias->getDecl()->getName();
  }
}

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

const clang::FunctionDecl *outermostFunctionOf(const clang::DeclContext *scope) {
  const clang::FunctionDecl *outermost = nullptr;
  for (; scope; scope = scope->getParent())
    if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(scope)) outermost = function;
  return outermost;
}

bool isInStandIns(const clang::SourceManager &sources, SourceLocation location) {
  const std::string_view file = sources.getFilename(sources.getExpansionLoc(location));
  return file == standInFile || file == unknownTypeFile || file == memberFile;
}

void Recording::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                 const clang::Diagnostic &diagnostic) {
  const unsigned id = diagnostic.getID();
  lacksHeader |= id == diag::err_pp_file_not_found;
  absurdities += llvm::is_contained(absurdWarnings, id);
  if (id == diag::warn_pp_undef_identifier)
    testedNames.insert(diagnostic.getArgIdentifier(0)->getName());
  // A missing header may have defined the macro that an #if takes for 0.
  const bool isGuess = id == diag::warn_pp_undef_identifier && lacksHeader &&
                       !diagnostic.getArgIdentifier(0)->getName().starts_with('_');
  if ((level < clang::DiagnosticsEngine::Error && !isGuess) ||
      llvm::is_contained(harmlessErrors, id) || repeatsSyclNamespace(diagnostic))
    return;
  if (id == diag::err_shared_var_init) rejectedVariable = diagnostic.getLocation();
  // Clang stays for ever at a clause whose name it knows and which it cannot parse.
  if (id == diag::err_omp_unexpected_clause && !errors.empty() &&
      errors.back().location == diagnostic.getLocation())
    return skipRestOfDirective(compiler->getPreprocessor());
  llvm::SmallString<128> message;
  diagnostic.FormatDiagnostic(message);
  Error error{diagnostic.getLocation(), std::string(message), id,
              id == diag::err_bracket_depth_exceeded, llvm::is_contained(absences, id)};
  if (compiler && compiler->hasSema()) {
    error.isInFunction =
        compiler->getSema().CurContext && compiler->getSema().CurContext->isFunctionOrMethod();
    error.isInInstance = compiler->getSema().inTemplateInstantiation();
    if (const clang::FunctionDecl *function = outermostFunctionOf(compiler->getSema().CurContext);
        function && function->getTemplateInstantiationPattern())
      error.instance = function;
    error.isOnDevice =
        llvm::is_contained({clang::CUDAFunctionTarget::Device, clang::CUDAFunctionTarget::Global},
                           compiler->getSema().CUDA().CurrentTarget());
    if (error.location.isValid()) readArguments(diagnostic, error);
  }
  errors.push_back(std::move(error));
}

std::unique_ptr<clang::ASTConsumer>
RecordingAction::CreateASTConsumer(clang::CompilerInstance &compiler, llvm::StringRef) {
  clang::Preprocessor &preprocessor = compiler.getPreprocessor();
  preprocessor.addPPCallbacks(std::make_unique<FileRecorder>(recording_));
  recording_.compiler = &compiler;
  recording_.conditionals.watch(preprocessor);
  for (const unsigned id : absurdWarnings)
    compiler.getDiagnostics().setSeverity(id, diag::Severity::Warning, {});
  compiler.getDiagnostics().setSeverity(diag::warn_pp_undef_identifier, diag::Severity::Warning,
                                        {});
  // The words of a directive that Clang would drop with a warning may be clauses that matter.
  compiler.getDiagnostics().setSeverity(diag::warn_omp_extra_tokens_at_eol, diag::Severity::Error,
                                        {});
  preprocessor.setTokenWatcher([this](const clang::Token &token) {
    if (recording_.rejectedVariable.isValid()) acceptRejectedVariable();
    if (recording_.isInProgram && !token.isAnnotation()) record(token);
  });
  // Clang reserves this word even in the versions of OpenCL C that have no pipes.
  if (compiler.getLangOpts().OpenCL && compiler.getLangOpts().getOpenCLCompatibleVersion() < 200)
    preprocessor.getIdentifierInfo("pipe")->revertTokenIDToIdentifier();
  std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
  if (compiler.getLangOpts().CUDA) consumers.push_back(std::make_unique<SharedInTemplates>());
  consumers.push_back(makeInstantiator(recording_, command_, completion_));
  return skippingLibraryBodies(std::make_unique<clang::MultiplexConsumer>(std::move(consumers)));
}

void RecordingAction::record(const clang::Token &token) {
  TokenLog::Token logged{token.getKind(), TokenLog::Meaning::None, token.getLocation()};
  if (token.is(clang::tok::identifier)) {
    logged.text = token.getIdentifierInfo()->getName();
    clang::IdentifierResolver &visible = getCompilerInstance().getSema().IdResolver;
    if (const auto first = visible.begin(token.getIdentifierInfo()); first != visible.end())
      logged.meaning =
          llvm::isa<clang::TypeDecl, clang::ClassTemplateDecl, clang::TypeAliasTemplateDecl>(
              (*first)->getUnderlyingDecl())
              ? TokenLog::Meaning::Type
              : TokenLog::Meaning::Value;
  }
  recording_.tokens.add(logged);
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
