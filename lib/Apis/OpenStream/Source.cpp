#include "Source.h"

#include <clang/AST/Expr.h>
#include <clang/Basic/Builtins.h>

namespace hetcheck::openstream {
using namespace clang;
namespace {

/// The variable that holds `place` itself, as in `x`, `x[i]` and `x.field`.
const DeclRefExpr *holderOf(const Expr *place) {
  place = place->IgnoreParenCasts();
  if (const auto *member = dyn_cast<MemberExpr>(place))
    return member->isArrow() ? nullptr : holderOf(member->getBase());
  if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(place))
    return subscript->getBase()->IgnoreParenCasts()->getType()->isArrayType()
               ? holderOf(subscript->getBase())
               : nullptr;
  return dyn_cast<DeclRefExpr>(place);
}

const DeclRefExpr *holderBehind(const Expr *pointer) {
  pointer = pointer->IgnoreParenCasts();
  if (const auto *unary = dyn_cast<UnaryOperator>(pointer))
    return unary->getOpcode() == UO_AddrOf ? holderOf(unary->getSubExpr()) : nullptr;
  if (const auto *sum = dyn_cast<BinaryOperator>(pointer))
    return sum->isAdditiveOp() ? holderBehind(sum->getLHS()) : nullptr;
  return pointer->getType()->isArrayType() ? holderOf(pointer) : nullptr;
}

/// The variable that a statement does nothing to but change.
const DeclRefExpr *changedBy(const Stmt *statement) {
  if (const auto *binary = dyn_cast_or_null<BinaryOperator>(statement))
    return binary->isAssignmentOp() ? holderOf(binary->getLHS()) : nullptr;
  if (const auto *unary = dyn_cast_or_null<UnaryOperator>(statement))
    return unary->isIncrementDecrementOp() ? holderOf(unary->getSubExpr()) : nullptr;
  const auto *call = dyn_cast_or_null<CallExpr>(statement);
  const FunctionDecl *callee = call && call->getNumArgs() > 0 ? call->getDirectCallee() : nullptr;
  const bool copies = callee && llvm::is_contained({Builtin::BImemcpy, Builtin::BImemmove},
                                                   callee->getMemoryFunctionKind());
  return copies ? holderBehind(call->getArg(0)) : nullptr;
}

/// The variables of which `body` uses the value or the address.
llvm::DenseSet<const VarDecl *> readIn(const Stmt *body) {
  llvm::DenseSet<const Stmt *> changes{changedBy(body)};
  llvm::DenseSet<const VarDecl *> read;
  forEachPart(body, [&](const Stmt &part) {
    const auto *choice = dyn_cast<IfStmt>(&part);
    if (isa<CompoundStmt>(part)) {
      for (const Stmt *child : part.children()) changes.insert(changedBy(child));
    } else if (choice) {
      changes.insert(changedBy(choice->getThen()));
      changes.insert(changedBy(choice->getElse()));
    } else if (const auto *loop = dyn_cast<ForStmt>(&part)) {
      changes.insert(changedBy(loop->getBody()));
    } else if (isa<DeclRefExpr>(part) && !changes.contains(&part)) {
      read.insert(variableOf(cast<Expr>(&part)));
    }
  });
  return read;
}

bool mayWait(const Stmt *body, llvm::DenseSet<const Stmt *> &seen) {
  using Kind = StreamDirective::Kind;
  if (!body || !seen.insert(body).second) return false;
  if (const auto directive = streamDirectiveOf(*body)) {
    if (directive->kind == Kind::Task)
      return !directive->lastprivate.empty() || directive->condition;
    if (directive->kind != Kind::Tick && directive->kind != Kind::Exclusive) return true;
  }
  if (const auto *reference = dyn_cast<DeclRefExpr>(body))
    if (const auto *function = dyn_cast<FunctionDecl>(reference->getDecl()))
      return mayWait(function->getBody(), seen);
  return llvm::any_of(body->children(), [&](const Stmt *child) { return mayWait(child, seen); });
}

/// Also visits the lengths of variable-length arrays, which every subscript needs again.
void forEachVariable(const Stmt *body, llvm::function_ref<void(const VarDecl *)> visitor) {
  forEachPart(body, [&](const Stmt &part) {
    const auto *expression = dyn_cast<Expr>(&part);
    if (!expression) return;
    if (isa<DeclRefExpr>(part) && variableOf(expression)) visitor(variableOf(expression));
    for (QualType type = expression->getType(); !type.isNull() && type->isVariablyModifiedType();) {
      const ArrayType *array = type->getAsArrayTypeUnsafe();
      if (const auto *variable = dyn_cast_or_null<VariableArrayType>(array))
        forEachVariable(variable->getSizeExpr(), visitor);
      type = array ? array->getElementType() : type->getPointeeType();
    }
  });
}

} // namespace

void forEachPart(const Stmt *statement, llvm::function_ref<void(const Stmt &)> visitor) {
  if (!statement) return;
  visitor(*statement);
  for (const Stmt *child : statement->children()) forEachPart(child, visitor);
}

const VarDecl *variableOf(const Expr *expression) {
  const auto *reference = dyn_cast<DeclRefExpr>(expression->IgnoreParenImpCasts());
  return reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
}

Construct::Construct(StreamDirective directive) : StreamDirective(std::move(directive)) {
  if (kind != Kind::Task || !isValid) return;
  llvm::DenseSet<const Decl *> own;
  for (const StreamClause &clause : clauses) own.insert(clause.window);
  forEachPart(body, [&](const Stmt &part) {
    if (const auto *declarations = dyn_cast<DeclStmt>(&part))
      own.insert(declarations->decl_begin(), declarations->decl_end());
  });
  forEachVariable(body, [&](const VarDecl *variable) {
    const bool isListed =
        llvm::is_contained(firstprivate, variable) || llvm::is_contained(privates, variable);
    if (!own.contains(variable) && (variable->hasLocalStorage() || isListed))
      captures.insert(variable);
  });
  const llvm::DenseSet<const VarDecl *> read = readIn(body);
  llvm::DenseSet<const VarDecl *> named;
  forEachPart(body, [&](const Stmt &part) {
    if (const DeclRefExpr *reference = changedBy(&part)) named.insert(variableOf(reference));
  });
  for (const VarDecl *variable : captures)
    if (named.contains(variable) && !read.contains(variable) && !shares(variable) &&
        !llvm::is_contained(privates, variable))
      writeOnly.push_back(variable);
  llvm::DenseSet<const Stmt *> seen;
  waits = mayWait(body, seen);
}

bool Construct::shares(const VarDecl *variable) const {
  if (llvm::is_contained(shared, variable) || llvm::is_contained(lastprivate, variable))
    return true;
  return sharesByDefault && !llvm::is_contained(firstprivate, variable) &&
         !llvm::is_contained(privates, variable);
}

} // namespace hetcheck::openstream
