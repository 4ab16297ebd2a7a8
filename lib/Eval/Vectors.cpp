// The vector types of OpenCL C and of GCC, lane by lane.
#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {
using namespace clang;
namespace {

QualType laneType(QualType type) {
  const auto *vector = type->getAs<VectorType>();
  return vector ? vector->getElementType() : type;
}

std::size_t laneCount(QualType type) {
  const auto *vector = type->getAs<VectorType>();
  return vector ? vector->getNumElements() : 1;
}

} // namespace

std::vector<Term> Evaluator::laneAddresses(const Expr *place) {
  place = place->IgnoreParens();
  const std::int64_t size = sizeOf(laneType(place->getType()));
  const auto spread = [&](Term address, QualType type) {
    std::vector<Term> lanes;
    for (std::size_t lane = 0; lane < laneCount(type); ++lane)
      lanes.push_back(address + Int(lane) * size);
    return lanes;
  };
  const auto *swizzle = dyn_cast<ExtVectorElementExpr>(place);
  if (!swizzle) return spread(evaluate(place), place->getType());
  const Expr *base = swizzle->getBase();
  const std::vector<Term> all =
      swizzle->isArrow() || base->isPRValue()
          ? spread(evaluate(base),
                   swizzle->isArrow() ? base->getType()->getPointeeType() : base->getType())
          : laneAddresses(base);
  llvm::SmallVector<std::uint32_t> chosen;
  swizzle->getEncodedElementAccess(chosen);
  std::vector<Term> lanes;
  for (const std::uint32_t lane : chosen) lanes.push_back(all[0] + Int(lane) * size);
  if (isa<ExtVectorElementExpr>(base->IgnoreParens()))
    for (std::size_t index = 0; index < lanes.size(); ++index)
      lanes[index] = all[std::min<std::size_t>(chosen[index], all.size() - 1)];
  return lanes;
}

Term Evaluator::evaluateSwizzle(const ExtVectorElementExpr &swizzle) {
  const std::vector<Term> lanes = laneAddresses(&swizzle);
  if (lanes.size() == 1) return swizzle.isPRValue() ? loadFrom(swizzle, lanes[0]) : lanes[0];
  const Term gathered = temporary(swizzle.getType());
  const ScalarType type = scalarType(laneType(swizzle.getType()));
  location_ = swizzle.getBeginLoc();
  for (std::size_t lane = 0; lane < lanes.size(); ++lane)
    machine_.poke(gathered + Int(lane) * type.bytes, machine_.load(lanes[lane], type), type);
  return gathered;
}

std::vector<Term> Evaluator::lanesOf(const Expr *expression, std::size_t count) {
  const QualType type = expression->getType();
  if (!type->isVectorType()) return std::vector<Term>(count, value(expression));
  Term address = evaluate(expression);
  if (expression->isGLValue()) {
    const Term own = temporary(type);
    location_ = expression->getBeginLoc();
    machine_.copy(own, address, machine_.constant(sizeOf(type)));
    address = own;
  }
  const ScalarType scalar = scalarType(laneType(type));
  std::vector<Term> lanes;
  for (std::size_t lane = 0; lane < count; ++lane)
    lanes.push_back(machine_.peek(address + Int(lane) * scalar.bytes, scalar));
  return lanes;
}

Term Evaluator::assignVector(const BinaryOperator &assignment) {
  const Expr *place = assignment.getLHS()->IgnoreParens();
  const QualType type = place->getType();
  const QualType element = laneType(type);
  const ScalarType scalar = scalarType(element);
  std::vector<Term> values = lanesOf(assignment.getRHS(), laneCount(type));
  const std::vector<Term> lanes = laneAddresses(place);
  const bool isCompound = assignment.isCompoundAssignmentOp();
  const bool isWhole = !isa<ExtVectorElementExpr>(place);
  const Term result = temporary(type);
  location_ = place->getBeginLoc();
  if (isCompound && isWhole) machine_.copy(result, lanes[0], machine_.constant(sizeOf(type)));
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    const Term own = result + Int(lane) * scalar.bytes;
    if (isCompound)
      values[lane] =
          operate(BinaryOperator::getOpForCompoundAssignment(assignment.getOpcode()),
                  isWhole ? machine_.peek(own, scalar) : machine_.load(lanes[lane], scalar),
                  element, values[lane], element);
    machine_.poke(own, values[lane], scalar);
    if (!isWhole)
      machine_.store(lanes[lane], scalar, values[lane],
                     isCompound ? AccessKind::Update : AccessKind::Write);
  }
  if (isWhole) machine_.copy(lanes[0], result, machine_.constant(sizeOf(type)));
  return result;
}

void Evaluator::initialiseVector(Term address, const Expr &expression) {
  const QualType type = expression.getType();
  const std::size_t count = laneCount(type);
  const ScalarType scalar = scalarType(laneType(type));
  std::vector<Term> lanes;
  const auto *binary = dyn_cast<BinaryOperator>(&expression);
  const auto *cast = dyn_cast<CastExpr>(&expression);
  if (const auto *list = dyn_cast<InitListExpr>(&expression)) {
    for (const Expr *item : list->inits())
      llvm::append_range(lanes, lanesOf(item, laneCount(item->getType())));
    lanes.resize(count, machine_.constant(0));
  } else if (cast && cast->getCastKind() == CK_VectorSplat) {
    lanes = lanesOf(cast->getSubExpr(), count);
  } else if (const auto *swizzle = dyn_cast<ExtVectorElementExpr>(&expression)) {
    return machine_.copyContents(address, evaluateSwizzle(*swizzle),
                                 machine_.constant(sizeOf(type)));
  } else if (binary && !binary->isComparisonOp() && !binary->isLogicalOp()) {
    lanes = lanesOf(binary->getLHS(), count);
    const std::vector<Term> right = lanesOf(binary->getRHS(), count);
    for (std::size_t lane = 0; lane < count; ++lane)
      lanes[lane] =
          operate(binary->getOpcode(), lanes[lane], laneType(type), right[lane], laneType(type));
  } else {
    std::vector<Term> operands;
    for (const Stmt *child : expression.children())
      if (const auto *operand = dyn_cast_or_null<Expr>(child))
        llvm::append_range(operands, lanesOf(operand, laneCount(operand->getType())));
    return machine_.deriveContents(address, sizeOf(type), operands);
  }
  for (std::size_t lane = 0; lane < count; ++lane)
    machine_.poke(address + Int(lane) * scalar.bytes, lanes[lane], scalar);
}

} // namespace hetcheck
