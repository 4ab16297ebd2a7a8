#include "LoopNest.h"

#include <clang/AST/StmtOpenACC.h>

namespace hetcheck::directives {
using namespace clang;
namespace {

bool readStart(Loop &loop, const Stmt *start) {
  if (const auto *declaration = dyn_cast_or_null<DeclStmt>(start);
      declaration && declaration->isSingleDecl()) {
    loop.variable = dyn_cast<VarDecl>(declaration->getSingleDecl());
    loop.first = loop.variable ? loop.variable->getInit() : nullptr;
  } else if (const auto *assignment = dyn_cast_or_null<BinaryOperator>(start)) {
    loop.variable = variableIn(assignment->getLHS());
    loop.first = assignment->getRHS();
  }
  return loop.variable && loop.first &&
         ApiContext::isScalar(loop.variable->getType().getNonReferenceType());
}

bool readTest(Loop &loop, const Expr *test) {
  const auto *comparison =
      test ? dyn_cast<BinaryOperator>(test->IgnoreUnlessSpelledInSource()->IgnoreParens())
           : nullptr;
  if (!comparison || !comparison->isComparisonOp()) return false;
  const auto isVariable = [&](const Expr *side) {
    return variableIn(side->IgnoreParenCasts()) == loop.variable;
  };
  const bool isReversed = !isVariable(comparison->getLHS());
  loop.bound = isReversed ? comparison->getLHS() : comparison->getRHS();
  loop.comparison = isReversed ? BinaryOperator::reverseComparisonOp(comparison->getOpcode())
                               : comparison->getOpcode();
  return !isReversed || isVariable(comparison->getRHS());
}

bool readStep(Loop &loop, const Expr *step) {
  if (!step) return false;
  if (const auto *unary = dyn_cast<UnaryOperator>(step->IgnoreParens())) {
    loop.subtractsStep = unary->isDecrementOp();
    return unary->isIncrementDecrementOp();
  }
  const auto *binary = dyn_cast<BinaryOperator>(step->IgnoreParens());
  if (binary && binary->getOpcode() == BO_Assign)
    binary = dyn_cast<BinaryOperator>(binary->getRHS()->IgnoreParenImpCasts());
  if (!binary) return false;
  const BinaryOperatorKind opcode = binary->getOpcode();
  loop.subtractsStep = opcode == BO_Sub || opcode == BO_SubAssign;
  loop.step = variableIn(binary->getLHS()) == loop.variable ? binary->getRHS() : binary->getLHS();
  return loop.subtractsStep || opcode == BO_Add || opcode == BO_AddAssign;
}

bool names(const Stmt *code, const VarDecl *variable) {
  bool found = false;
  walk(code, [&](const Stmt &part) {
    found |= isa<DeclRefExpr>(part) && cast<DeclRefExpr>(part).getDecl() == variable;
  });
  return found;
}

} // namespace

LoopNest::LoopNest(const Directive &directive) {
  depth = directive.depth;
  for (const Stmt *code = directive.body; loops.size() < depth; code = loops.back().body) {
    code = unbraced(code);
    // The directives of inner loops are part of this one.
    if (const auto *inner = dyn_cast_or_null<OpenACCLoopConstruct>(code)) code = inner->getLoop();
    const auto *statement = dyn_cast_or_null<ForStmt>(code);
    Loop loop;
    if (!statement || !readStart(loop, statement->getInit()) ||
        !readTest(loop, statement->getCond()) || !readStep(loop, statement->getInc()))
      break;
    loop.body = statement->getBody();
    for (const Loop &outer : loops)
      for (const Expr *part : {loop.first, loop.bound, loop.step})
        isRectangular &= !names(part, outer.variable);
    loops.push_back(loop);
  }
  if (loops.size() != 1) return;
  const Expr *size =
      directive.teamChunk && !directive.isParallel ? directive.teamChunk : directive.threadChunk;
  if (size && !size->isValueDependent())
    if (const auto known = size->getIntegerConstantExpr(loops[0].variable->getASTContext()))
      chunk = std::max<Int>(known->getExtValue(), 1);
}

Iterations Loop::evaluate(ApiContext &api) const {
  const auto exactly = [&](const Expr *expression) {
    const Term value = api.value(expression);
    const ScalarType type = api.scalarType(expression->getType());
    return type.isPointer() ? value : Arithmetic::exact(value, type).tagged(value.tag());
  };
  const Term start = exactly(first);
  const Term end = exactly(bound);
  Term stride = step ? exactly(step) : api.constant(1);
  if (subtractsStep) stride = -stride;
  if (const QualType type = variable->getType().getNonReferenceType(); type->isPointerType())
    stride = stride * api.sizeOf(type->getPointeeType());
  const bool descends = comparison == BO_GT || comparison == BO_GE ||
                        (comparison == BO_NE && stride.range().high < 0);
  const Term distance =
      (descends ? start - end : end - start) + (comparison == BO_LE || comparison == BO_GE ? 1 : 0);
  const Term magnitude = descends ? -stride : stride;
  const Term count = floorDiv(distance + magnitude - 1, magnitude);
  return {start, stride, count == end ? end : count};
}

} // namespace hetcheck::directives
