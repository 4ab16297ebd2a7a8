// Gives new objects their first value.
#include "hetcheck/Eval/Evaluator.h"

#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

/// Longer lists hold data, and longer texts are read from their literal.
constexpr std::size_t MaxListed = 1024;
constexpr std::int64_t MaxConstructed = 64;

} // namespace

void Evaluator::initialise(Term address, QualType type, const Expr *initialiser) {
  if (type->isReferenceType()) return machine_.poke(address, evaluate(initialiser), PointerType);
  if (!isScalar(type)) return initialiseAggregate(address, initialiser);
  const ScalarType scalar = scalarType(type);
  const Term first = value(initialiser);
  machine_.store(address, scalar, named(first, address, scalar));
}

void Evaluator::initialiseField(Term object, const FieldDecl &field, const Expr *initialiser) {
  const Term address = object + offsetOf(field);
  if (!field.isBitField()) return initialise(address, field.getType(), initialiser);
  value(initialiser);
  machine_.setContents(address, machine_.constant(1), Fill::Lost);
}

void Evaluator::initialiseText(Term address, std::int64_t size, const StringLiteral &literal) {
  const ScalarType character{ScalarType::Kind::Integer,
                             static_cast<std::uint8_t>(literal.getCharByteWidth()), true};
  const bool isLong = literal.getLength() > MaxListed;
  machine_.setContents(address, machine_.constant(size), isLong ? Fill::Data : Fill::Zero);
  if (address.isConstant() && address.value() == baseOf(objectAt(address.value())))
    literals_[objectAt(address.value())] = &literal;
  for (unsigned index = 0;
       !isLong && index < literal.getLength() && std::int64_t(index) * character.bytes < size;
       ++index)
    machine_.poke(address + Int(index) * character.bytes,
                  machine_.constant(literal.getCodeUnit(index)), character);
}

void Evaluator::initialiseArray(Term address, QualType type, ArrayRef<Expr *> items,
                                const Expr *filler) {
  const QualType element = context().getAsArrayType(type)->getElementType();
  const std::int64_t size = std::max<std::int64_t>(sizeOf(element), 1);
  const std::int64_t count = sizeOf(type) / size;
  if (items.size() > MaxListed)
    return machine_.setContents(address, machine_.constant(sizeOf(type)), Fill::Data);
  std::int64_t index = 0;
  for (const Expr *item : items) initialise(address + Int(index++) * size, element, item);
  if (!filler || index >= count) return;
  const bool isZero = isa<ImplicitValueInitExpr>(filler) || element.isTrivialType(context());
  if (isZero || count - index > MaxConstructed)
    return machine_.setContents(address + Int(index) * size,
                                machine_.constant(Int(count - index) * size),
                                isZero ? Fill::Zero : Fill::Lost);
  for (; index < count; ++index) initialise(address + Int(index) * size, element, filler);
}

void Evaluator::initialiseList(Term address, QualType type, ArrayRef<Expr *> items,
                               const Expr *filler, const FieldDecl *unionField) {
  if (type->isArrayType()) return initialiseArray(address, type, items, filler);
  const RecordDecl *record = type->getAsRecordDecl();
  if (!record || !record->getDefinition() || record->isInvalidDecl())
    return machine_.setContents(address, machine_.constant(sizeOf(type)), Fill::Lost);
  const auto next = [&](const FieldDecl &field) {
    if (items.empty()) return;
    const Expr *item = items.consume_front();
    const llvm::SaveAndRestore self(frame_->aggregate,
                                    isa<CXXDefaultInitExpr>(item) ? address : frame_->aggregate);
    initialiseField(address, field, item);
  };
  if (record->isUnion()) {
    machine_.setContents(address, machine_.constant(sizeOf(type)), Fill::Zero);
    if (unionField) next(*unionField);
    return;
  }
  if (const auto *derived = dyn_cast<CXXRecordDecl>(record->getDefinition()))
    for (const CXXBaseSpecifier &base : derived->bases())
      if (!items.empty())
        initialiseAggregate(address + baseOffset(*derived, base), items.consume_front());
  for (const FieldDecl *field : record->getDefinition()->fields())
    if (!field->isUnnamedBitField()) next(*field);
}

bool Evaluator::initialiseFromCast(Term address, const CastExpr &cast) {
  switch (cast.getCastKind()) {
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    machine_.copyContents(address, evaluateCast(cast), machine_.constant(sizeOf(cast.getType())));
    return true;
  case CK_LValueToRValue:
  case CK_LValueToRValueBitCast:
  case CK_NoOp:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_AddressSpaceConversion:
  case CK_AtomicToNonAtomic:
  case CK_NonAtomicToAtomic: initialiseAggregate(address, cast.getSubExpr()); return true;
  default: return false;
  }
}

void Evaluator::initialiseAggregate(Term address, const Expr *expression) {
  spend();
  expression = expression->IgnoreParens();
  const QualType type = expression->getType();
  if (type.isNull() || isa<RecoveryExpr>(expression) || type->isDependentType()) {
    giveUp(*expression);
    return machine_.setContents(address, {}, Fill::Lost);
  }
  // An empty class may share its address with another member.
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  const std::int64_t size =
      record && record->hasDefinition() && record->isEmpty() && !unit_->isStandIn(*record)
          ? 0
          : sizeOf(type);
  const auto again = [&](const Expr *inner) { initialiseAggregate(address, inner); };
  if (const auto *text = dyn_cast<StringLiteral>(expression))
    return initialiseText(address, size, *text);
  if (expression->isGLValue()) {
    const Term source = evaluate(expression);
    location_ = expression->getBeginLoc();
    return machine_.copy(address, source, machine_.constant(size));
  }
  if (const auto *construct = dyn_cast<CXXConstructExpr>(expression))
    return evaluateConstruct(address, *construct);
  if (const auto *call = dyn_cast<CallExpr>(expression)) return void(evaluateCall(*call, address));
  if (const auto *cast = dyn_cast<CastExpr>(expression); cast && initialiseFromCast(address, *cast))
    return;
  if (const auto *full = dyn_cast<FullExpr>(expression)) return again(full->getSubExpr());
  if (const auto *bound = dyn_cast<CXXBindTemporaryExpr>(expression))
    return again(bound->getSubExpr());
  if (const auto *argument = dyn_cast<CXXDefaultArgExpr>(expression))
    return again(argument->getExpr());
  if (const auto *member = dyn_cast<CXXDefaultInitExpr>(expression))
    return again(member->getExpr());
  if (const auto *literal = dyn_cast<CompoundLiteralExpr>(expression))
    return again(literal->getInitializer());
  if (const auto *statements = dyn_cast<StmtExpr>(expression))
    return void(evaluateStatements(*statements, address));
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(expression))
    return machine_.setContents(address, machine_.constant(size), Fill::Zero);
  if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expression);
      choice && isScalar(choice->getCond()->getType()))
    return void(evaluateConditional(*choice, [&](const Expr *arm) { return again(arm), Term(); }));
  if (const auto *binary = dyn_cast<BinaryOperator>(expression)) {
    if (binary->isAssignmentOp())
      return machine_.copyContents(address, evaluateAssignment(*binary), machine_.constant(size));
    if (binary->isCommaOp()) return evaluate(binary->getLHS()), again(binary->getRHS());
  }
  if (type->isVectorType()) return initialiseVector(address, *expression);
  if (const auto *list = dyn_cast<InitListExpr>(expression)) {
    if (list->getNumInits() == 1 && (list->isTransparent() || list->isStringLiteralInit()))
      return again(list->getInit(0));
    return initialiseList(address, type, list->inits(), list->getArrayFiller(),
                          list->getInitializedFieldInUnion());
  }
  if (const auto *list = dyn_cast<CXXParenListInitExpr>(expression))
    return initialiseList(address, type, list->getInitExprs(), list->getArrayFiller(),
                          list->getInitializedFieldInUnion());
  if (const auto *lambda = dyn_cast<LambdaExpr>(expression)) {
    auto field = lambda->getLambdaClass()->field_begin();
    for (const Expr *capture : lambda->capture_inits()) {
      if (capture) initialiseField(address, **field, capture);
      ++field;
    }
    return;
  }
  if (const auto *list = dyn_cast<CXXStdInitializerListExpr>(expression)) {
    const ConstantArrayType *array =
        context().getAsConstantArrayType(list->getSubExpr()->getType());
    machine_.poke(address, evaluate(list->getSubExpr()), PointerType);
    return machine_.poke(address + PointerType.bytes,
                         machine_.constant(array ? array->getZExtSize() : 0));
  }
  if (const auto *loop = dyn_cast<ArrayInitLoopExpr>(expression))
    return machine_.copy(address, evaluate(loop->getCommonExpr()->getSourceExpr()),
                         machine_.constant(size));
  if (const auto *member = dyn_cast<MemberExpr>(expression))
    return machine_.copyContents(address, evaluateMember(*member), machine_.constant(size));
  if (const auto *opaque = dyn_cast<OpaqueValueExpr>(expression); opaque && opaque->getSourceExpr())
    return again(opaque->getSourceExpr());
  // Complex arithmetic and the like: its operands are still evaluated, for their accesses.
  std::vector<Term> operands;
  for (const Stmt *child : expression->children())
    if (const auto *operand = dyn_cast_or_null<Expr>(child))
      operands.push_back(
          digest({value(operand), operand->getType(), !isScalar(operand->getType())}));
  machine_.deriveContents(address, size, operands);
}

} // namespace hetcheck
