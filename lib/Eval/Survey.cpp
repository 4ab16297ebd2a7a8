#include "Survey.h"

#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

class Walker {
public:
  explicit Walker(Survey &survey) : survey_(survey) {}

  void walk(const Decl *declaration) {
    if (!declaration || !seen_.insert(declaration).second) return;
    if (const auto *function = dyn_cast<FunctionDecl>(declaration)) {
      walkFunction(*function);
    } else if (const auto *functions = dyn_cast<FunctionTemplateDecl>(declaration)) {
      walk(functions->getTemplatedDecl());
      for (const FunctionDecl *instance : functions->specializations())
        walk(instance->getDefinition());
    } else if (const auto *classes = dyn_cast<ClassTemplateDecl>(declaration)) {
      walk(classes->getTemplatedDecl());
      for (const CXXRecordDecl *instance : classes->specializations()) walk(instance);
    } else if (const auto *befriended = dyn_cast<FriendDecl>(declaration)) {
      walk(befriended->getFriendDecl());
    } else if (const auto *variable = dyn_cast<VarDecl>(declaration)) {
      if (variable->isFileVarDecl() &&
          variable->isThisDeclarationADefinition() != VarDecl::DeclarationOnly)
        survey_.variables.push_back(variable);
      const std::size_t before = uses_;
      const llvm::SaveAndRestore initialising(initialised_, variable);
      walk(variable->getInit(), nullptr);
      if (uses_ != before && variable->isFileVarDecl() && !variable->isTemplated() &&
          !variable->isConstexpr() && !variable->getInit()->isValueDependent() &&
          variable->getInit()->HasSideEffects(variable->getASTContext()))
        survey_.startUp.push_back(variable);
    } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(declaration)) {
      for (const Decl *member : cast<DeclContext>(declaration)->decls()) walk(member);
    }
  }

  /// What start-up code only hands on is for callers that look it up, with any arguments.
  ///   static Registration scaling("scale", scaleOnDevice);
  void noteNamed() {
    llvm::DenseSet<const Decl *> atStartUp;
    for (const ValueDecl *each : survey_.startUp) {
      atStartUp.insert(each);
      if (const auto *variable = dyn_cast<VarDecl>(each))
        if (const auto *made = dyn_cast<CXXConstructExpr>(variable->getInit()->IgnoreImplicit()))
          atStartUp.insert(made->getConstructor()->getDefinition());
    }
    for (const auto &[function, owner] : addresses_)
      if (!owner || (!atStartUp.contains(owner) && owner->getCanonicalDecl() != function))
        survey_.named.insert(function);
  }

private:
  void walkFunction(const FunctionDecl &function) {
    if (!function.doesThisDeclarationHaveABody() || function.isImplicit()) return;
    survey_.functions.push_back(&function);
    if (function.hasAttr<ConstructorAttr>()) survey_.startUp.push_back(&function);
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(&function))
      for (const CXXCtorInitializer *member : constructor->inits())
        walk(member->getInit(), &function);
    walk(function.getBody(), &function);
  }

  void walk(const Stmt *statement, const FunctionDecl *owner) {
    if (!statement) return;
    const Decl *named = nullptr;
    if (const auto *lambda = dyn_cast<LambdaExpr>(statement)) {
      ++uses_;
      walk(lambda->getDependentCallOperator());
      walk(lambda->getCallOperator());
      return;
    }
    if (const auto *declarations = dyn_cast<DeclStmt>(statement)) {
      for (const Decl *declaration : declarations->decls())
        if (isa<CXXRecordDecl>(declaration)) walk(declaration);
    } else if (const auto *captured = dyn_cast<CapturedStmt>(statement)) {
      walk(captured->getCapturedStmt(), owner);
    } else if (const auto *reference = dyn_cast<DeclRefExpr>(statement)) {
      named = reference->getDecl();
    } else if (const auto *member = dyn_cast<MemberExpr>(statement)) {
      named = member->getMemberDecl();
    } else if (const auto *construct = dyn_cast<CXXConstructExpr>(statement)) {
      named = construct->getConstructor();
    } else if (const auto *call = dyn_cast<CXXOperatorCallExpr>(statement)) {
      const auto *lambda = dyn_cast<LambdaExpr>(call->getArg(0)->IgnoreUnlessSpelledInSource());
      if (lambda && call->getOperator() == OO_Call)
        survey_.calledInPlace[lambda->getCallOperator()] = owner;
    }
    if (const auto *call = dyn_cast<CallExpr>(statement))
      if (const auto *callee = dyn_cast<DeclRefExpr>(call->getCallee()->IgnoreParenImpCasts()))
        callees_.insert(callee);
    if (const auto *variable = dyn_cast_or_null<VarDecl>(named);
        variable && variable->isFileVarDecl() && !variable->isTemplated() &&
        isa_and_nonnull<CXXConstructorDecl>(owner) && variable->getType()->isScalarType() &&
        !variable->getType().isConstQualified())
      survey_.knownToConstructors.insert(variable);
    if (const auto *function = dyn_cast_or_null<FunctionDecl>(named)) {
      const FunctionDecl *canonical = function->getCanonicalDecl();
      if (isa<DeclRefExpr>(statement) && !callees_.erase(statement))
        addresses_.emplace_back(canonical, owner ? owner : static_cast<const Decl *>(initialised_));
      else if (!owner || canonical != owner->getCanonicalDecl())
        survey_.named.insert(canonical);
      uses_ +=
          !function->getASTContext().getSourceManager().isInSystemHeader(function->getLocation());
    }
    for (const Stmt *child : statement->children()) walk(child, owner);
  }

  Survey &survey_;
  llvm::DenseSet<const Decl *> seen_;
  /// The expressions that are called, until they are walked.
  llvm::DenseSet<const Stmt *> callees_;
  /// Each function that is named and not called, with the function or variable that names it.
  std::vector<std::pair<const FunctionDecl *, const Decl *>> addresses_;
  const VarDecl *initialised_ = nullptr;
  /// How often the program's own functions have been named so far.
  std::size_t uses_ = 0;
};

} // namespace

Survey::Survey(std::span<Decl *const> declarations) {
  Walker walker(*this);
  for (const Decl *declaration : declarations) walker.walk(declaration);
  walker.noteNamed();
}

} // namespace hetcheck
