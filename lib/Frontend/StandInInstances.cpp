#include "StandInInstances.h"

#include "StandInArguments.h"
#include "StatedArguments.h"
#include "hetcheck/Frontend/KernelSyntax.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/StmtOpenACC.h>
#include <clang/AST/StmtOpenMP.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaConsumer.h>
#include <clang/Sema/TemplateDeduction.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
namespace {

using namespace clang;

bool isKernel(const FunctionDecl &function) {
  return function.hasAttr<CUDAGlobalAttr>() || isSyclKernelOperator(function);
}

/// What the body of one template launches.
class LaunchFinder final : public ConstDynamicRecursiveASTVisitor {
public:
  bool VisitCUDAKernelCallExpr(const CUDAKernelCallExpr *launch) override {
    if (const auto *overloads = dyn_cast<OverloadExpr>(launch->getCallee()->IgnoreParenImpCasts()))
      for (const NamedDecl *named : overloads->decls())
        if (const FunctionDecl *kernel = named->getUnderlyingDecl()->getAsFunction())
          kernels.push_back(kernel->getDefinition());
    return true;
  }
  bool VisitCallExpr(const CallExpr *call) override {
    const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
    DeclarationName name;
    if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(callee))
      name = member->getMember();
    if (const auto *member = dyn_cast<UnresolvedMemberExpr>(callee)) name = member->getName();
    holdsKernel |=
        name.getAsIdentifierInfo() && isSyclLaunchName(name.getAsIdentifierInfo()->getName());
    if (const auto *overloads = dyn_cast<UnresolvedLookupExpr>(callee))
      holdsKernel |= llvm::any_of(overloads->decls(), [](const NamedDecl *each) {
        return StringRef(each->getQualifiedNameAsString()).starts_with("Kokkos::parallel_");
      });
    return true;
  }
  bool VisitStmt(const Stmt *statement) override {
    holdsKernel |= isa<OpenACCComputeConstruct, OpenACCCombinedConstruct>(statement);
    return true;
  }
  bool VisitOMPExecutableDirective(const OMPExecutableDirective *directive) override {
    holdsKernel |= isOpenMPTargetExecutionDirective(directive->getDirectiveKind());
    return true;
  }

  std::vector<const FunctionDecl *> kernels;
  /// As a lambda or a region, which exists only in an instance of this template.
  bool holdsKernel = false;
};

/// The functions that some code names, and those that the instances among them name.
class CalleeFinder final : public ConstDynamicRecursiveASTVisitor {
public:
  bool VisitDeclRefExpr(const DeclRefExpr *name) override { return add(name->getDecl()); }
  bool VisitMemberExpr(const MemberExpr *name) override { return add(name->getMemberDecl()); }

  std::set<const FunctionDecl *> callees;

private:
  bool add(const Decl *named) {
    const auto *function = dyn_cast<FunctionDecl>(named);
    return !function || !function->isTemplateInstantiation() || !callees.insert(function).second ||
           TraverseStmt(function->getBody());
  }
};

class Instantiator final : public SemaConsumer {
public:
  Instantiator(Recording &recording, const Compilation &command, const Completion &completion)
      : recording_(recording), command_(command), completion_(completion) {}

  void InitializeSema(Sema &sema) override { sema_ = &sema; }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl *declaration : group)
      if (auto *function = dyn_cast<FunctionDecl>(declaration);
          function && function->getTemplateInstantiationPattern())
        instances_.push_back(function);
    return true;
  }

  void HandleTranslationUnit(ASTContext &context) override {
    // Sema has let go of this scope, and needs it to declare a built-in function on first use.
    const llvm::SaveAndRestore scope(sema_->TUScope, sema_->getCurScope());
    collect(*context.getTranslationUnitDecl());
    // Callers usually stand after their callees.
    for (const bool kernels : {false, true})
      for (FunctionDecl *pattern : llvm::reverse(patterns_))
        if ((kernels ? isKernel(*pattern) : launchesOrphan(*pattern)) && !hasInstance(*pattern))
          complete(*pattern);
    // An instance cannot be taken back, but nothing evaluates one that is invalid.
    for (FunctionDecl *function : rejected_) function->setInvalidDecl();
    const TokenLog &log = recording_.tokens;
    for (const FunctionDecl *instance : instances_)
      if (const auto begin = log.find(instance->getLocation()),
          end = log.find(instance->getEndLoc());
          begin && end > begin)
        recording_.instanceTokens += *end - *begin;
  }

private:
  void collect(const DeclContext &scope) {
    const SourceManager &sources = sema_->getSourceManager();
    for (Decl *declaration : scope.noload_decls()) {
      if (sources.isInSystemHeader(declaration->getLocation()) || declaration->isImplicit())
        continue;
      if (auto *generic = dyn_cast<ClassTemplateDecl>(declaration))
        declaration = generic->getTemplatedDecl();
      if (FunctionDecl *function = declaration->getAsFunction()) {
        if (function->isTemplated() && function->doesThisDeclarationHaveABody() &&
            !function->isInvalidDecl())
          patterns_.push_back(function);
      } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(declaration) &&
                 !isa<ClassTemplateSpecializationDecl>(declaration)) {
        collect(*cast<DeclContext>(declaration));
      }
    }
  }

  bool hasInstance(const FunctionDecl &pattern) const {
    return llvm::any_of(instances_, [&](FunctionDecl *instance) {
      return instance->getTemplateInstantiationPattern() == &pattern && isWhole(*instance) &&
             !rejected_.contains(instance);
    });
  }

  static bool isWhole(const FunctionDecl &function) {
    return function.hasBody() && !function.isInvalidDecl();
  }

  bool launchesOrphan(const FunctionDecl &pattern) const {
    LaunchFinder finder;
    finder.TraverseStmt(pattern.getBody());
    return !isKernel(pattern) &&
           (finder.holdsKernel || llvm::any_of(finder.kernels, [&](const FunctionDecl *kernel) {
              return kernel && kernel->isTemplated() && !hasInstance(*kernel);
            }));
  }

  /// Takes the first arguments that give no error, or else the first that give a body.
  void complete(FunctionDecl &pattern) {
    std::optional<Attempt> best;
    std::set<const FunctionDecl *> seen;
    for (unsigned guess = 0; guess < StandInArguments::GuessCount; ++guess) {
      Attempt attempt = instantiate(pattern, guess);
      if (attempt.function && !seen.insert(attempt.function).second) continue;
      const bool isUsable = attempt.function && isWhole(*attempt.function);
      if (isUsable && attempt.errors.empty() && !callsUnfit(*attempt.function))
        return accept(attempt);
      reject(attempt);
      if (!best || (isUsable && !(best->function && isWhole(*best->function))))
        best = std::move(attempt);
    }
    if (!best) return;
    if (best->function && isWhole(*best->function)) accept(*best);
    llvm::append_range(recording_.instanceErrors, best->errors);
  }

  /// Clang reports the error of an instance only once. And a class may define its methods only for
  /// the types that it is meant for.
  ///   template <class T> struct Pack { void load(const T *); };
  ///   template <> struct Pack<float> { void load(const float *from) { ... } };
  bool callsUnfit(const FunctionDecl &function) const {
    CalleeFinder finder;
    finder.TraverseStmt(function.getBody());
    return llvm::any_of(finder.callees, [&](const FunctionDecl *callee) {
      return damaged_.contains(callee) ||
             (isa<CXXMethodDecl>(callee) && !callee->hasBody() &&
              !sema_->getSourceManager().isInSystemHeader(callee->getLocation()) &&
              !callee->getTemplateInstantiationPattern());
    });
  }

  struct Attempt {
    FunctionDecl *function = nullptr;
    Premises premises;
    std::vector<Recording::Error> errors;
    /// The kernels that were instantiated with it.
    std::vector<FunctionDecl *> kernels;
  };

  void accept(const Attempt &attempt) {
    std::vector<FunctionDecl *> made = attempt.kernels;
    made.push_back(attempt.function);
    // An earlier attempt may have made a kernel that this one launches too.
    CalleeFinder finder;
    if (!rejected_.empty()) finder.TraverseStmt(attempt.function->getBody());
    llvm::copy_if(rejected_, std::back_inserter(made),
                  [&](const FunctionDecl *each) { return finder.callees.contains(each); });
    for (FunctionDecl *function : made) {
      recording_.instancePremises[function] = attempt.premises;
      rejected_.erase(function);
    }
  }

  void reject(const Attempt &attempt) {
    rejected_.insert(attempt.kernels.begin(), attempt.kernels.end());
    if (attempt.function) rejected_.insert(attempt.function);
  }

  Attempt instantiate(FunctionDecl &pattern, unsigned guess) {
    Attempt attempt;
    StandInArguments arguments(*sema_, recording_, completion_, guess);
    std::swap(attempt.errors, recording_.errors);
    const std::size_t known = instances_.size();
    attempt.function = declareInstance(pattern, arguments);
    if (attempt.function) {
      sema_->InstantiateFunctionDefinition(pattern.getLocation(), attempt.function,
                                           /*Recursive=*/true, /*DefinitionRequired=*/false,
                                           /*AtEndOfTU=*/true);
      sema_->PerformPendingInstantiations();
    }
    std::swap(attempt.errors, recording_.errors);
    attempt.premises = arguments.takePremises();
    const SourceManager &sources = sema_->getSourceManager();
    for (FunctionDecl *instance : llvm::drop_begin(instances_, known)) {
      if (isKernel(*instance)) attempt.kernels.push_back(instance);
      if (llvm::any_of(attempt.errors, [&](const Recording::Error &error) {
            return error.location.isValid() &&
                   sources.isPointWithin(error.location, instance->getBeginLoc(),
                                         instance->getEndLoc());
          }))
        damaged_.insert(instance);
    }
    return attempt;
  }

  /// The instance of the class of a member, and of the classes around that.
  CXXRecordDecl *classInstance(CXXRecordDecl &pattern, StandInArguments &arguments) {
    if (!pattern.isDependentContext()) return &pattern;
    ClassTemplateDecl *generic = pattern.getDescribedClassTemplate();
    TemplateArgumentListInfo given;
    if (!generic || pattern.getDeclContext()->isDependentContext() ||
        !arguments.choose(*generic, given))
      return nullptr;
    const SourceLocation at = pattern.getLocation();
    const QualType type = sema_->CheckTemplateIdType(
        ElaboratedTypeKeyword::None, TemplateName(generic), at, given, nullptr, false);
    return !type.isNull() && sema_->isCompleteType(at, type) ? type->getAsCXXRecordDecl() : nullptr;
  }

  FunctionDecl *declareInstance(FunctionDecl &pattern, StandInArguments &arguments) {
    FunctionDecl *function = &pattern;
    if (auto *method = dyn_cast<CXXMethodDecl>(&pattern)) {
      const CXXRecordDecl *owner = classInstance(*method->getParent(), arguments);
      if (!owner || owner->isInvalidDecl()) return nullptr;
      function = nullptr;
      for (NamedDecl *member : owner->lookup(pattern.getDeclName()))
        if (member->getAsFunction() &&
            member->getCanonicalDecl()->getLocation() == pattern.getCanonicalDecl()->getLocation())
          function = member->getAsFunction();
    }
    FunctionTemplateDecl *generic = function ? function->getDescribedFunctionTemplate() : nullptr;
    if (!generic) return function && !function->isTemplated() ? function : nullptr;
    TemplateArgumentListInfo given;
    sema::TemplateDeductionInfo information(pattern.getLocation());
    FunctionDecl *instance = nullptr;
    for (const std::string &name :
         {generic->getQualifiedNameAsString(), generic->getNameAsString()})
      if (const auto stated = command_.templateArguments.find(name);
          stated != command_.templateArguments.end() && given.size() == 0 &&
          !addStatedArguments(*sema_, *generic, stated->second, given))
        return nullptr;
    if (!arguments.choose(*generic, given)) return nullptr;
    return sema_->DeduceTemplateArguments(generic, &given, instance, information) ==
                   TemplateDeductionResult::Success
               ? instance
               : nullptr;
  }

  Recording &recording_;
  const Compilation &command_;
  const Completion &completion_;
  Sema *sema_ = nullptr;
  std::vector<FunctionDecl *> patterns_;
  /// Every function whose body was instantiated, in order.
  std::vector<FunctionDecl *> instances_;
  /// Those whose stand-in arguments gave errors.
  std::set<FunctionDecl *> rejected_;
  /// The instances, of any function, in whose bodies those errors are.
  std::set<const FunctionDecl *> damaged_;
};

} // namespace

std::unique_ptr<ASTConsumer> makeInstantiator(Recording &recording, const Compilation &command,
                                              const Completion &completion) {
  return std::make_unique<Instantiator>(recording, command, completion);
}

} // namespace hetcheck
