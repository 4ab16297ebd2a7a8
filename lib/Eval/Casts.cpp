// Conversions whose result is a scalar or an address.
#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {
using namespace clang;

Term Evaluator::isSet(Term pointer) {
  if (pointer.isConstant()) return truth(pointer);
  for (const Target &target : targetsOf(pointer))
    if (target.object == 0) return truth(pointer);
  // No offset turns a pointer into an object into the null pointer.
  if (objectAt(pointer.value()) != 0 && pointer.range().low <= 0 &&
      llvm::none_of(summandsOf(pointer), [](const Summand &summand) {
        return summand.monomial.op() == Op::Ite || objectAt(-summand.coefficient) != 0;
      }))
    return machine_.constant(1);
  // Nor does one change whether a choice of pointers is null.
  //   float *pool = given ? given : allocated;   if (pool + used == nullptr) fail();
  for (const auto &[coefficient, choice] : summandsOf(pointer))
    if (coefficient == 1 && choice.op() == Op::Ite && objectAt(pointer.value()) == 0 &&
        objectAt(choice.range().high) != 0 &&
        (choice.range().low == 0 || objectAt(choice.range().low) != 0))
      return truth(choice);
  return truth(pointer);
}

Term Evaluator::evaluateLoad(const Expr *place) {
  place = place->IgnoreParens();
  if (const auto *choice = dyn_cast<ConditionalOperator>(place))
    return evaluateConditional(*choice, [&](const Expr *arm) { return value(arm); });
  if (const Outcome known = libraryVariable(place, "")) return *known;
  const auto *member = dyn_cast<MemberExpr>(place);
  const ValueDecl *named =
      member && member->getMemberDecl()->getIdentifier() ? member->getMemberDecl() : nullptr;
  if (named)
    if (const Outcome known = libraryVariable(member->getBase(), named->getName())) return *known;
  const Term value = loadFrom(*place, evaluate(place));
  if (const auto *field = dyn_cast_or_null<FieldDecl>(named);
      field && !machine_.launch() && value &&
      (value.has(trait::HostLost) || isUnknown(value, trait::Input)) && isLibrary(*field))
    for (const auto &api : apis_)
      if (const Outcome known = api->field(nameOf(*field->getParent()), field->getName()))
        return *known;
  if (place->getType()->isPointerType() && !machine_.launch()) recognise(value, *place);
  return value;
}

std::int64_t Evaluator::baseOffset(const CastExpr &cast, QualType derived) {
  if (derived->isPointerType()) derived = derived->getPointeeType();
  std::int64_t offset = 0;
  for (const CXXBaseSpecifier *base : cast.path()) {
    if (const CXXRecordDecl *record = derived->getAsCXXRecordDecl())
      offset += baseOffset(*record, *base);
    derived = base->getType();
  }
  return offset;
}

Term Evaluator::baseAddress(const CastExpr &cast, Term address, QualType derived) {
  if (derived->isPointerType()) derived = derived->getPointeeType();
  for (const CXXBaseSpecifier *base : cast.path()) {
    if (const CXXRecordDecl *record = derived->getAsCXXRecordDecl())
      address = baseAddress(address, *record, *base);
    derived = base->getType();
  }
  return address;
}

Term Evaluator::evaluateCast(const CastExpr &cast) {
  const Expr *source = cast.getSubExpr();
  switch (cast.getCastKind()) {
  case CK_LValueToRValue: return evaluateLoad(source);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase: return baseAddress(cast, evaluate(source), source->getType());
  case CK_BaseToDerived: return evaluate(source) - baseOffset(cast, cast.getType());
  case CK_NullToPointer: evaluate(source); return machine_.constant(0);
  case CK_PointerToBoolean: return testPointer(evaluate(source));
  case CK_LValueToRValueBitCast: return machine_.load(evaluate(source), scalarType(cast.getType()));
  case CK_BaseToDerivedMemberPointer:
  case CK_DerivedToBaseMemberPointer:
    evaluate(source);
    return machine_.lost(scalarType(cast.getType()));
  case CK_Dynamic: evaluate(source); return machine_.lostOrNull();
  case CK_BooleanToSignedIntegral: return -evaluate(source);
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
  case CK_FloatingToBoolean:
  case CK_FloatingCast:
    return machine_.arithmetic().convert(evaluate(source), scalarType(source->getType()),
                                         scalarType(cast.getType()));
  default: break;
  }
  const Term result = evaluate(source);
  const bool unpacks = cast.isPRValue() && isScalar(cast.getType()) &&
                       (source->getType()->isVectorType() || source->getType()->isAnyComplexType());
  return unpacks ? machine_.peek(result, scalarType(cast.getType())) : result;
}

} // namespace hetcheck
