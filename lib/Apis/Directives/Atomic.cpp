// The `atomic` construct.
#include "Region.h"

namespace hetcheck::directives {
using namespace clang;

void executeAtomic(ApiContext &api, const Directive &directive) {
  const AtomicUpdate &update = directive.atomic;
  const Expr *place = update.place;
  if (!place || !place->isGLValue() || !ApiContext::isScalar(place->getType())) {
    api.gap("an atomic construct that is not understood", true);
    return api.execute(directive.body);
  }
  const Term address = api.evaluate(place);
  const Term operand = update.operand ? api.value(update.operand) : api.constant(1);
  if (update.desired) api.value(update.desired);
  const ScalarType type = api.scalarType(place->getType());
  const AccessKind kind = update.onlyReads  ? AccessKind::AtomicRead
                          : update.compares ? AccessKind::CompareSwap
                                            : AccessKind::Atomic;
  const Term added = update.adds ? operand : Term();
  api.setLocation(place->getBeginLoc());
  if (update.fences) api.fence();
  Term value = api.atomic(address, type, kind, added);
  if (added && !update.givesOldValue)
    value = api.arithmetic().binary(Operator::Add, value, added, type);
  for (const Expr *result : {update.value, update.outcome}) {
    if (!result || !result->isGLValue()) continue;
    const ScalarType to = api.scalarType(result->getType());
    api.store(api.evaluate(result), to,
              result == update.value ? api.arithmetic().convert(value, type, to) : api.lost(to));
  }
}

} // namespace hetcheck::directives
