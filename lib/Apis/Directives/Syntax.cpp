#include "Syntax.h"

#include "LoopNest.h"

#include <clang/AST/DeclOpenMP.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtOpenACC.h>
#include <clang/AST/StmtOpenMP.h>

namespace hetcheck::directives {
using namespace clang;
namespace {

void addVariables(Variables &variables, const Expressions &items) {
  for (const Expr *item : items)
    if (const VarDecl *variable = baseVariableOf(item)) variables.insert(variable);
}

/// The expression that Clang moved out of a clause into this variable, if it did.
const Expr *capturedExpression(const Stmt &statement) {
  const auto *reference = dyn_cast<DeclRefExpr>(&statement);
  const auto *captured = reference ? dyn_cast<OMPCapturedExprDecl>(reference->getDecl()) : nullptr;
  return captured ? captured->getInit() : nullptr;
}

class UseFinder {
public:
  explicit UseFinder(Nested nested) : nested_(nested) {}

  void add(const Stmt *statement, bool isRead = false) {
    if (!statement) return;
    if (const auto directive = directiveOf(statement)) return addDirective(*directive);
    if (const auto *lambda = dyn_cast<LambdaExpr>(statement)) return addLambda(*lambda);
    if (const Expr *captured = capturedExpression(*statement)) return add(captured, true);
    if (const auto *reference = dyn_cast<DeclRefExpr>(statement))
      return note(variableIn(reference), isRead);
    if (const auto *declarations = dyn_cast<DeclStmt>(statement))
      for (const Decl *declaration : declarations->decls()) hidden_.push_back(declaration);
    for (const Stmt *child : statement->children()) add(child, readsOperand(*statement, isRead));
  }

  void addDirective(const Directive &directive) {
    if (nested_ == Nested::OnlyReplicated &&
        (directive.isWorksharing || directive.kind == Directive::Kind::Masked))
      return;
    for (const VarDecl *variable : resultVariablesOf(directive))
      note(variable, variable->getType()->isPointerType());
    for (const Stmt *operand : directive.readOperands) add(operand, true);
    const std::size_t before = hidden_.size();
    llvm::append_range(hidden_, privateVariablesOf(directive));
    add(directive.body);
    hidden_.resize(before);
  }

  Uses uses;

private:
  static bool readsOperand(const Stmt &statement, bool isRead) {
    if (const auto *cast = dyn_cast<ImplicitCastExpr>(&statement)) {
      const QualType type = cast->getType();
      return isRead || cast->getCastKind() == CK_LValueToRValue ||
             (cast->isGLValue() || !type->isPointerType() ? type : type->getPointeeType())
                 .isConstQualified();
    }
    return isRead && isa<ParenExpr, MemberExpr, ArraySubscriptExpr>(statement);
  }

  void note(const VarDecl *variable, bool isRead) {
    if (!variable || llvm::is_contained(hidden_, variable)) return;
    uses.named.insert(variable);
    if (!isRead && !variable->getType().getNonReferenceType().isConstQualified())
      uses.modified.insert(variable);
  }

  void addLambda(const LambdaExpr &lambda) {
    for (const Expr *capture : lambda.capture_inits()) add(capture, true);
    llvm::append_range(hidden_, lambda.getCallOperator()->parameters());
    add(lambda.getBody());
  }

  Nested nested_;
  std::vector<const Decl *> hidden_;
};

bool assigns(const Stmt &statement, const VarDecl &variable) {
  if (const auto *binary = dyn_cast<BinaryOperator>(&statement))
    return binary->isAssignmentOp() && variableIn(binary->getLHS()) == &variable;
  const auto *unary = dyn_cast<UnaryOperator>(&statement);
  return unary && unary->isIncrementDecrementOp() && variableIn(unary->getSubExpr()) == &variable;
}

/// Whether a statement uses the variable other than in `v = ...;`, `v += ...;` or
/// `if (... v ...) v = ...;`.
bool usesOtherwise(const Stmt *statement, const VarDecl &variable) {
  if (!statement || assigns(*statement, variable)) return false;
  if (isa<Expr>(statement)) return usesIn(statement).named.contains(&variable);
  if (const auto directive = directiveOf(statement))
    return !privateVariablesOf(*directive).contains(&variable) &&
           usesOtherwise(directive->body, variable);
  if (const auto *choice = dyn_cast<IfStmt>(statement);
      choice && !choice->getElse() && assigns(*unbraced(choice->getThen()), variable))
    return false;
  if (isa<DeclStmt>(statement)) return usesIn(statement).named.contains(&variable);
  if (const auto *loop = dyn_cast<WhileStmt>(statement);
      loop && usesIn(loop->getCond()).named.contains(&variable))
    return true;
  return llvm::any_of(statement->children(),
                      [&](const Stmt *child) { return usesOtherwise(child, variable); });
}

} // namespace

std::optional<Directive> directiveOf(const Stmt *statement) {
  if (const auto *source = dyn_cast_or_null<OMPExecutableDirective>(statement))
    return lower(*source);
  if (const auto *source = dyn_cast_or_null<OpenACCConstructStmt>(statement)) return lower(*source);
  return std::nullopt;
}

const Stmt *unbraced(const Stmt *statement) {
  const auto *compound = dyn_cast_or_null<CompoundStmt>(statement);
  return compound && compound->size() == 1 ? unbraced(compound->body_front()) : statement;
}

void walk(const Stmt *statement, llvm::function_ref<void(const Stmt &)> visitor) {
  if (!statement) return;
  visitor(*statement);
  if (const auto directive = directiveOf(statement)) return walk(*directive, visitor);
  walk(capturedExpression(*statement), visitor);
  for (const Stmt *child : statement->children()) walk(child, visitor);
}

void walk(const Directive &directive, llvm::function_ref<void(const Stmt &)> visitor) {
  for (const Stmt *operand : directive.operands) walk(operand, visitor);
  walk(directive.body, visitor);
}

const VarDecl *variableIn(const Expr *expression) {
  const auto *reference =
      expression ? dyn_cast<DeclRefExpr>(expression->IgnoreParenImpCasts()) : nullptr;
  return reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
}

const VarDecl *baseVariableOf(const Expr *item) {
  item = item->IgnoreParenImpCasts();
  if (const auto *section = dyn_cast<ArraySectionExpr>(item))
    return baseVariableOf(section->getBase());
  if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(item))
    return baseVariableOf(subscript->getBase());
  return variableIn(item);
}

Variables privateVariablesOf(const Directive &directive) {
  Variables variables;
  addVariables(variables, directive.privates);
  addVariables(variables, directive.firstPrivates);
  for (const Loop &loop : LoopNest(directive).loops) variables.insert(loop.variable);
  for (const VarDecl *result : resultVariablesOf(directive)) variables.remove(result);
  return variables;
}

Variables resultVariablesOf(const Directive &directive) {
  Variables variables;
  addVariables(variables, directive.reductions);
  addVariables(variables, directive.lastPrivates);
  for (const auto &[item, step] : directive.linears) addVariables(variables, {item});
  return variables;
}

Uses usesIn(const Stmt *code, Nested nested) {
  UseFinder finder(nested);
  finder.add(code);
  return std::move(finder.uses);
}

Uses usesIn(const Directive &directive) {
  UseFinder finder(Nested::All);
  finder.addDirective(directive);
  return std::move(finder.uses);
}

bool isOnlyResult(const VarDecl &variable, const Stmt *code) {
  return usesIn(code).modified.contains(&variable) && !usesOtherwise(code, variable);
}

} // namespace hetcheck::directives
