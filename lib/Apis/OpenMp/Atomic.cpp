// The `atomic` construct.
#include "Region.h"

namespace hetcheck::openmp {
using namespace clang;
namespace {

bool adds(const OMPAtomicDirective &directive) {
  const Expr *update = directive.getUpdateExpr();
  const auto *binary = update ? dyn_cast<BinaryOperator>(update->IgnoreImpCasts()) : nullptr;
  return binary && binary->getOpcode() == BO_Add;
}

} // namespace

void executeAtomic(Evaluator &evaluator, const OMPAtomicDirective &directive) {
  const Expr *place = directive.getX();
  if (!place || !place->isGLValue() || !Evaluator::isScalar(place->getType())) {
    evaluator.gap("an atomic construct that is not understood", true);
    return evaluator.execute(bodyOf(directive));
  }
  const Term address = evaluator.evaluate(place);
  const Term operand = directive.getExpr() ? evaluator.value(directive.getExpr()) : Term();
  if (directive.getD()) evaluator.value(directive.getD());
  const ScalarType type = evaluator.scalarType(place->getType());
  const AccessKind kind = directive.hasClausesOfKind<OMPReadClause>()      ? AccessKind::AtomicRead
                          : directive.hasClausesOfKind<OMPCompareClause>() ? AccessKind::CompareSwap
                                                                           : AccessKind::Atomic;
  const Term added = operand && adds(directive) ? operand : Term();
  evaluator.setLocation(place->getBeginLoc());
  if (directive.hasClausesOfKind<OMPSeqCstClause>() ||
      directive.hasClausesOfKind<OMPAcqRelClause>() ||
      directive.hasClausesOfKind<OMPAcquireClause>() ||
      directive.hasClausesOfKind<OMPReleaseClause>())
    evaluator.fence();
  Term value = evaluator.atomic(address, type, kind, added);
  if (added && !directive.isPostfixUpdate())
    value = evaluator.arithmetic().binary(Operator::Add, value, added, type);
  for (const Expr *result : {directive.getV(), directive.getR()}) {
    if (!result || !result->isGLValue()) continue;
    const ScalarType to = evaluator.scalarType(result->getType());
    evaluator.store(evaluator.evaluate(result), to,
                    result == directive.getV() ? evaluator.arithmetic().convert(value, type, to)
                                               : evaluator.lost(to));
  }
}

} // namespace hetcheck::openmp
