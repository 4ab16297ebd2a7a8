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

void executeAtomic(ApiContext &api, const OMPAtomicDirective &directive) {
  const Expr *place = directive.getX();
  if (!place || !place->isGLValue() || !ApiContext::isScalar(place->getType())) {
    api.gap("an atomic construct that is not understood", true);
    return api.execute(bodyOf(directive));
  }
  const Term address = api.evaluate(place);
  const Term operand = directive.getExpr() ? api.value(directive.getExpr()) : Term();
  if (directive.getD()) api.value(directive.getD());
  const ScalarType type = api.scalarType(place->getType());
  const AccessKind kind = directive.hasClausesOfKind<OMPReadClause>()      ? AccessKind::AtomicRead
                          : directive.hasClausesOfKind<OMPCompareClause>() ? AccessKind::CompareSwap
                                                                           : AccessKind::Atomic;
  const Term added = operand && adds(directive) ? operand : Term();
  api.setLocation(place->getBeginLoc());
  if (directive.hasClausesOfKind<OMPSeqCstClause>() ||
      directive.hasClausesOfKind<OMPAcqRelClause>() ||
      directive.hasClausesOfKind<OMPAcquireClause>() ||
      directive.hasClausesOfKind<OMPReleaseClause>())
    api.fence();
  Term value = api.atomic(address, type, kind, added);
  if (added && !directive.isPostfixUpdate())
    value = api.arithmetic().binary(Operator::Add, value, added, type);
  for (const Expr *result : {directive.getV(), directive.getR()}) {
    if (!result || !result->isGLValue()) continue;
    const ScalarType to = api.scalarType(result->getType());
    api.store(api.evaluate(result), to,
              result == directive.getV() ? api.arithmetic().convert(value, type, to)
                                         : api.lost(to));
  }
}

} // namespace hetcheck::openmp
