#include "Assignments.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

namespace hetcheck {
using namespace clang;
namespace {

constexpr unsigned MaxCallDepth = 4;

/// Whether the cast's operand cannot be changed through its result.
bool onlyReads(const CastExpr &cast) {
  return cast.getCastKind() == CK_LValueToRValue || cast.getCastKind() == CK_ToVoid ||
         (cast.isGLValue() && cast.getType().isConstQualified());
}

} // namespace

void Assignments::add(const NamedDecl &variable, const Assignment &change) {
  byVariable_[linker_.keyOf(variable)].push_back(&all_.emplace_back(change));
}

void Assignments::walkCall(const CallExpr &call) {
  const Assignment other{function_};
  // The body of a method that is in sight speaks for itself.
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(call.getDirectCallee());
  const bool isOwn = method && method->isUserProvided() &&
                     !linker_.unitOf(*method).isLibrary(method->getLocation());
  walk(call.getCallee(), isOwn ? nullptr : &other);
  for (const Expr *argument : call.arguments()) {
    const auto *address = dyn_cast<UnaryOperator>(argument->IgnoreParenCasts());
    const Assignment given{function_, &call, address};
    if (address && address->getOpcode() == UO_AddrOf)
      walk(address->getSubExpr(), &given);
    else
      walk(argument, &other);
  }
}

void Assignments::walk(const Stmt *code, const Assignment *change) {
  if (!code || isa<UnaryExprOrTypeTraitExpr, LambdaExpr>(code)) return;
  const Assignment other{function_};
  const auto *expression = dyn_cast<Expr>(code);
  if (const RecordDecl *record = change && expression && expression->isLValue() &&
                                         !isa<DeclRefExpr>(code) && !expression->containsErrors()
                                     ? expression->getType()->getAsRecordDecl()
                                     : nullptr;
      record && !expression->getType().isConstQualified())
    add(*record, other);
  if (const auto *reference = dyn_cast<DeclRefExpr>(code)) {
    const auto *variable = dyn_cast<VarDecl>(reference->getDecl());
    if (change && variable && variable->hasGlobalStorage()) add(*variable, *change);
  } else if (const auto *member = dyn_cast<MemberExpr>(code)) {
    const bool isMethod = isa<CXXMethodDecl>(member->getMemberDecl());
    if (isMethod)
      callers_[linker_.keyOf(*member->getMemberDecl())].push_back(function_);
    else if (change)
      add(*member->getMemberDecl(), *change);
    walk(member->getBase(), isMethod && !member->isArrow() ? change : nullptr);
  } else if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(code)) {
    const Expr *base = subscript->getBase()->IgnoreParenImpCasts();
    const bool isArray = base->getType()->isArrayType();
    walk(isArray ? base : subscript->getBase(), isArray ? change : nullptr);
    walk(subscript->getIdx(), nullptr);
  } else if (const auto *binary = dyn_cast<BinaryOperator>(code);
             binary && binary->getOpcode() == BO_Assign) {
    const Assignment assigned{function_, binary->getRHS()};
    walk(binary->getLHS(), &assigned);
    walk(binary->getRHS(), &other);
  } else if (const auto *call = dyn_cast<CallExpr>(code)) {
    walkCall(*call);
  } else if (const auto *cast = dyn_cast<CastExpr>(code)) {
    const bool decays = cast->getCastKind() == CK_ArrayToPointerDecay;
    walk(cast->getSubExpr(), onlyReads(*cast) ? nullptr : decays ? &other : change);
  } else if (const auto *captured = dyn_cast<CapturedStmt>(code)) {
    walk(captured->getCapturedStmt(), &other);
  } else {
    for (const Stmt *child : code->children()) walk(child, isa<ParenExpr>(code) ? change : &other);
  }
}

void Assignments::update() {
  for (; sources_ < linker_.sources().size(); ++sources_) {
    const Survey &survey = linker_.sources()[sources_].survey;
    function_ = nullptr;
    const Assignment early;
    for (const VarDecl *variable : survey.variables) walk(variable->getInit(), &early);
    for (const FunctionDecl *function : survey.functions) {
      if (function->isTemplated()) continue;
      const Assignment other{function_ = function};
      walk(function->getBody(), &other);
      if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
        for (const CXXCtorInitializer *member : constructor->inits()) {
          if (member->getMember()) add(*member->getMember(), {function, member->getInit()});
          walk(member->getInit(), &other);
        }
    }
  }
}

std::vector<const Assignment *> Assignments::to(const ValueDecl &variable) {
  update();
  return byVariable_.lookup(linker_.keyOf(variable));
}

bool Assignments::changesWhole(const RecordDecl &record) {
  update();
  return llvm::any_of(byVariable_.lookup(linker_.keyOf(record)), [&](const Assignment *change) {
    return !change->function || !onlyConstructs(*change->function);
  });
}

bool Assignments::onlyConstructs(const FunctionDecl &function, unsigned depth) {
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(function)) return true;
  const auto *method = dyn_cast<CXXMethodDecl>(&function);
  return method && method->getAccess() == AS_private && !method->isVirtual() &&
         depth < MaxCallDepth &&
         llvm::all_of(
             callers_.lookup(linker_.keyOf(function)),
             [&](const FunctionDecl *caller) {
               return caller && onlyConstructs(*caller, depth + 1);
             });
}

} // namespace hetcheck
