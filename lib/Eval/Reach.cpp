#include "Reach.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

namespace hetcheck {
using namespace clang;

void Reach::add(const Stmt *code, bool isInLoop, bool isLoaded) {
  if (!code) return;
  if (const auto *reference = dyn_cast<DeclRefExpr>(code)) {
    const auto *variable = dyn_cast<VarDecl>(reference->getDecl());
    if (variable && (isInLoop || variable->hasGlobalStorage())) {
      named.insert(variable);
      if (!isLoaded) changed.insert(variable);
    }
    addFunction(dyn_cast<FunctionDecl>(reference->getDecl()));
  } else if (const auto *call = dyn_cast<CallExpr>(code)) {
    const auto *method = dyn_cast_or_null<CXXMethodDecl>(call->getDirectCallee());
    isUnbounded |= !call->getDirectCallee() || (method && method->isVirtual());
    addFunction(call->getDirectCallee());
  } else if (const auto *construct = dyn_cast<CXXConstructExpr>(code)) {
    addFunction(construct->getConstructor());
    addFunction(construct->getConstructor()->getParent()->getDestructor());
  }
  usesThis |= isInLoop && isa<CXXThisExpr>(code);
  isUnbounded |= isa<RecoveryExpr>(code) || (isInLoop && isa<ReturnStmt, GotoStmt>(code));
  const auto *cast = dyn_cast<ImplicitCastExpr>(code);
  const bool loads =
      isa<ParenExpr>(code) ? isLoaded : cast && cast->getCastKind() == CK_LValueToRValue;
  for (const Stmt *child : code->children()) add(child, isInLoop, loads);
}

void Reach::addFunction(const FunctionDecl *function) {
  if (!function || function->isTrivial() || evaluator_.isLibrary(*function) ||
      !seen_.insert(function).second)
    return;
  const FunctionDecl *definition = evaluator_.definitionOf(*function);
  isUnbounded |= !definition || !definition->hasBody();
  if (const auto *constructor = dyn_cast_or_null<CXXConstructorDecl>(definition))
    for (const CXXCtorInitializer *member : constructor->inits()) add(member->getInit(), false);
  if (definition) add(definition->getBody(), false);
}

} // namespace hetcheck
