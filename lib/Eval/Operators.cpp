// The built-in operators on scalars.
#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {
using namespace clang;
namespace {

std::optional<Operator> operatorFor(BinaryOperatorKind opcode) {
  switch (opcode) {
  case BO_Add: return Operator::Add;
  case BO_Sub: return Operator::Subtract;
  case BO_Mul: return Operator::Multiply;
  case BO_Div: return Operator::Divide;
  case BO_Rem: return Operator::Remainder;
  case BO_Shl: return Operator::ShiftLeft;
  case BO_Shr: return Operator::ShiftRight;
  case BO_And: return Operator::BitAnd;
  case BO_Or: return Operator::BitOr;
  case BO_Xor: return Operator::BitXor;
  case BO_LT: return Operator::Less;
  case BO_GT: return Operator::Greater;
  case BO_LE: return Operator::LessEqual;
  case BO_GE: return Operator::GreaterEqual;
  case BO_EQ: return Operator::Equal;
  case BO_NE: return Operator::NotEqual;
  default: return std::nullopt;
  }
}

/// Two pointers whose origins were not seen get an object each, although they may share one. How
/// far apart the model puts those says nothing.
///   const Block &block = blocks.upper_bound(pointer)->second;
///   const size_t offset = pointer - block.start;
bool areInDifferentObjects(Term left, Term right) {
  const std::vector<Target> first = targetsOf(left);
  const std::vector<Target> second = targetsOf(right);
  return !first.empty() && !second.empty() && llvm::all_of(first, [&](const Target &one) {
    return llvm::all_of(second, [&](const Target &other) {
      return one.object != 0 && other.object != 0 && one.object != other.object;
    });
  });
}

} // namespace

void Evaluator::noteOperation(Operator op, Term left, Term right) {
  if (!machine_.launch() || machine_.isTrial() || !machine_.isLive()) return;
  if (!((left.traits() | right.traits()) & (trait::Item | trait::Group))) return;
  using Kind = Operation::Kind;
  const auto add = [&](Kind kind, Term first, Term second) {
    machine_.add(Operation{machine_.step(), kind, first, second});
  };
  switch (op) {
  case Operator::Less: return add(Kind::Less, left, right);
  case Operator::Greater: return add(Kind::Less, right, left);
  case Operator::LessEqual: return add(Kind::LessEqual, left, right);
  case Operator::GreaterEqual: return add(Kind::LessEqual, right, left);
  case Operator::Divide: return add(Kind::Divide, left, right);
  case Operator::Remainder: return add(Kind::Remainder, left, right);
  default: return;
  }
}

Term Evaluator::operate(BinaryOperatorKind opcode, Term left, QualType leftType, Term right,
                        QualType rightType) {
  const ScalarType type = scalarType(leftType);
  const std::optional<Operator> op = operatorFor(opcode);
  if (!op) return machine_.lost(type);
  if (leftType->isPointerType() && rightType->isPointerType() && opcode == BO_Sub)
    return areInDifferentObjects(left, right)
               ? machine_.lost(scalarType(context().getPointerDiffType()))
               : floorDiv(left - right, dynamicSizeOf(leftType->getPointeeType()));
  if (leftType->isPointerType() && *op <= Operator::Subtract)
    return advance(left, opcode == BO_Add ? right : -right, leftType->getPointeeType());
  if (rightType->isPointerType() && opcode == BO_Add)
    return advance(right, left, rightType->getPointeeType());
  if (type.isPointer() && *op >= Operator::Equal && (left.is(0) || right.is(0))) {
    const Term set = testPointer(left.is(0) ? right : left);
    return opcode == BO_NE ? set : negation(set);
  }
  if (type.isPointer() && *op >= Operator::Less && machine_.mayBeRelated(left, right))
    return machine_.lost(BoolType);
  // The distance between two objects is not known, and would lead into a third.
  //   long used = (long)next - (long)pool;
  if (opcode == BO_Sub && type.kind == ScalarType::Kind::Integer &&
      type.bytes == PointerType.bytes && !machine_.launch() && areInDifferentObjects(left, right))
    return machine_.lost(type);
  // OpenCL C takes a shift's count modulo the width. One with no bound is taken to be small.
  constexpr Int MaxCount = 4096;
  if (BinaryOperator::isShiftOp(opcode) && context().getLangOpts().OpenCL &&
      (right.isConstant() || (right.range().low >= 0 && right.range().high < MaxCount)))
    right = floorMod(right, machine_.constant(Int(type.bytes) * 8));
  if (type.kind == ScalarType::Kind::Integer) noteOperation(*op, left, right);
  // What a work-item's id is divided by is a size.
  if (machine_.launch() && (opcode == BO_Div || opcode == BO_Rem) && !type.isReal() &&
      left.has(trait::Item | trait::Group) && right.op() == Op::Symbol &&
      right.has(trait::Parameter) && right.range().low < 1)
    machine_.addFact(le(machine_.constant(machine_.guard().has(trait::Parameter) ? 0 : 1), right));
  return machine_.arithmetic().binary(*op, left, right, type);
}

Term Evaluator::evaluateStep(const UnaryOperator &unary) {
  const Expr &place = *unary.getSubExpr()->IgnoreParens();
  const QualType type = place.getType();
  const Term address = evaluate(&place);
  const Term before = loadFrom(place, address);
  const ScalarType scalar = scalarType(type);
  const Term one = scalar.isReal() ? machine_.arithmetic().real(1) : machine_.constant(1);
  const Term after =
      operate(unary.isIncrementOp() ? BO_Add : BO_Sub, before, type, one, context().IntTy);
  storeTo(place, address, after, AccessKind::Update);
  return unary.isPostfix() ? before : unary.isGLValue() ? address : after;
}

Term Evaluator::evaluateUnary(const UnaryOperator &unary) {
  const Expr *operand = unary.getSubExpr();
  if (unary.isIncrementDecrementOp())
    return isScalar(operand->getType()) ? evaluateStep(unary) : giveUp(unary);
  switch (unary.getOpcode()) {
  case UO_AddrOf:
    if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(operand->IgnoreParens()))
      return evaluateSubscript(*subscript, false);
    if (unary.getType()->isMemberDataPointerType()) {
      // One more than its offset, so that it is not null.
      const auto *field = dyn_cast_or_null<FieldDecl>(operand->getReferencedDeclOfCallee());
      return field ? machine_.constant(offsetOf(*field) + 1) : machine_.lost(WordType);
    }
    return evaluate(operand);
  case UO_LNot: return negation(condition(operand));
  case UO_Minus: {
    const ScalarType type = scalarType(unary.getType());
    return machine_.arithmetic().binary(Operator::Subtract, machine_.constant(0), evaluate(operand),
                                        type);
  }
  case UO_Not:
    return machine_.arithmetic().binary(Operator::Subtract, machine_.constant(-1),
                                        evaluate(operand), scalarType(unary.getType()));
  case UO_Real:
  case UO_Imag: {
    if (isScalar(operand->getType())) return evaluate(operand);
    const Term part =
        evaluate(operand) + (unary.getOpcode() == UO_Imag ? sizeOf(unary.getType()) : 0);
    return unary.isPRValue() ? loadFrom(unary, part) : part;
  }
  default: return evaluate(operand);
  }
}

Term Evaluator::evaluateLogical(const BinaryOperator &binary) {
  const bool isAnd = binary.getOpcode() == BO_LAnd;
  const Term left = condition(binary.getLHS());
  Term right;
  machine_.branch(isAnd ? left : negation(left), [&] { right = condition(binary.getRHS()); });
  if (!right) return machine_.constant(isAnd ? 0 : 1);
  return isAnd ? both(left, right) : either(left, right);
}

Term Evaluator::evaluateAssignment(const BinaryOperator &assignment) {
  const Expr &place = *assignment.getLHS()->IgnoreParens();
  const Expr *source = assignment.getRHS();
  const QualType type = place.getType();
  // C gives a type to an operation on what did not parse, and nothing else that it needs.
  if (assignment.isCompoundAssignmentOp() && assignment.containsErrors()) return giveUp(assignment);
  if (type->isVectorType()) return assignVector(assignment);
  Term result = value(source);
  const Term address = evaluate(&place);
  if (!isScalar(type)) {
    if (assignment.isCompoundAssignmentOp()) {
      const std::array operands{digest({address, type, true}), result};
      result = temporary(type);
      machine_.deriveContents(result, sizeOf(type), operands);
    }
    location_ = place.getBeginLoc();
    machine_.copy(address, result, machine_.constant(sizeOf(type)));
    return assignment.isGLValue() ? address : result;
  }
  AccessKind kind = AccessKind::Write;
  if (const auto *compound = dyn_cast<CompoundAssignOperator>(&assignment)) {
    const QualType wide = compound->getComputationLHSType();
    const Term before =
        machine_.arithmetic().convert(loadFrom(place, address), scalarType(type), scalarType(wide));
    const Term after = operate(BinaryOperator::getOpForCompoundAssignment(assignment.getOpcode()),
                               before, wide, result, source->getType());
    result = machine_.arithmetic().convert(after, scalarType(compound->getComputationResultType()),
                                           scalarType(type));
    kind = AccessKind::Update;
  } else {
    result = named(result, address, scalarType(type));
  }
  storeTo(place, address, result, kind);
  if (assignment.isPRValue()) return result;
  // In `a[i] = b[i] = x` the value goes on without being read back.
  const MemoryObject *object = machine_.launch() ? machine_.objectOf(address) : nullptr;
  return object && object->space != Space::Private ? materialise(result, type) : address;
}

Term Evaluator::evaluateBinary(const BinaryOperator &binary) {
  if (binary.isAssignmentOp()) return evaluateAssignment(binary);
  if (binary.isLogicalOp()) return evaluateLogical(binary);
  if (binary.isPtrMemOp() && !binary.isGLValue()) return giveUp(binary);
  std::vector<HostEvent> &events = machine_.run().events;
  const std::size_t first = events.size();
  const Term left = evaluate(binary.getLHS());
  const std::size_t middle = events.size();
  const Term right = evaluate(binary.getRHS());
  if (binary.isCommaOp()) return right;
  // Floating-point values are compared by their difference.
  //   if (fabs(scale - 1.5) < 1e-6)
  //     ++passed;
  const bool compares = binary.isEqualityOp() ||
                        (binary.getOpcode() == BO_Sub && binary.getType()->isRealFloatingType());
  if (compares && events.size() == first + 1) {
    const bool isLeft = middle > first;
    auto *use = std::get_if<HostUse>(&events.back().what);
    if (use && (isLeft ? binary.getLHS() : binary.getRHS())->IgnoreParenImpCasts()->isGLValue())
      use->comparedWith = isLeft ? right : left;
  }
  if (binary.isPtrMemOp()) return left + right - 1;
  if (!isScalar(binary.getLHS()->getType())) return machine_.lost(scalarType(binary.getType()));
  location_ = binary.getOperatorLoc();
  return operate(binary.getOpcode(), left, binary.getLHS()->getType(), right,
                 binary.getRHS()->getType());
}

} // namespace hetcheck
