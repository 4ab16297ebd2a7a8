#include "hetcheck/Machine/Arithmetic.h"

#include "hetcheck/Model/Tags.h"

#include <algorithm>
#include <array>
#include <bit>

namespace hetcheck {
namespace {

using Kind = ScalarType::Kind;

Int modulusOf(ScalarType type) { return Int(1) << std::min(type.bytes * 8, 64); }

bool fits(Term value, ScalarType type) {
  return value.range().low >= type.range().low && value.range().high <= type.range().high;
}

Term wrap(Term value, ScalarType type) {
  if (fits(value, type)) return value;
  const Int low = type.range().low;
  return floorMod(value - low, value.terms().constant(modulusOf(type))) + low;
}

/// Whether a term can be negative although the program's inputs are not.
bool mayBeNegative(Term value, unsigned depth = 0) {
  if (value.range().low >= 0) return false;
  if (depth > 6) return true;
  const auto anyOf = [&](std::span<const Term> parts) {
    return std::ranges::any_of(parts, [&](Term part) { return mayBeNegative(part, depth + 1); });
  };
  switch (value.op()) {
  case Op::Symbol: return !value.has(trait::Parameter | trait::Pending);
  case Op::Apply:
    return !(value.declaration().traits & trait::HostLost) || value.has(trait::Varying);
  case Op::Sum:
    return value.value() < 0 || anyOf(value.operands()) ||
           std::ranges::any_of(value.coefficients(), [](Int factor) { return factor < 0; });
  case Op::Product:
  case Op::Div: return anyOf(value.operands());
  case Op::Mod: return anyOf(value.operands().subspan(1));
  case Op::Ite: return anyOf(value.operands().subspan(1));
  case Op::Iterate:
    return mayBeNegative(value.operand(2), depth + 1) || mayBeNegative(value.operand(3), depth + 1);
  default: return true;
  }
}

/// Whether a term overflows on purpose, as hashes and shifted masks do.
bool overflowsOnPurpose(Term value, ScalarType type) {
  if (fits(value, type)) return false;
  const Int large = modulusOf(type) >> 6;
  const auto isLarge = [&](Int number) { return number >= large || -number >= large; };
  if (value.isConstant()) return true;
  if (isLarge(value.value() / 32)) return true;
  return std::ranges::any_of(summandsOf(value), [&](const Summand &summand) {
    const Term atom = summand.monomial;
    return isLarge(summand.coefficient) || atom.op() == Op::BitXor ||
           (atom.op() == Op::Pow2 && summand.coefficient > 8);
  });
}

/// 0xFFFFFFFF next to a variable is better read as -1.
///   int column = threadIdx.x + (threadIdx.x == 0 ? 64 : -3);
Term nearZero(Term value, ScalarType type) {
  if (value.op() == Op::Ite && value.size() < 64 && value.range().high >= modulusOf(type) / 2)
    return ite(value.operand(0), nearZero(value.operand(1), type),
               nearZero(value.operand(2), type));
  const bool isHigh = value.isConstant() && value.value() >= modulusOf(type) / 2;
  return isHigh && type.kind == Kind::Integer ? value - modulusOf(type) : value;
}

Term truncatingDiv(Term a, Term b) {
  if (b.isConstant() && b.value() < 0) return -truncatingDiv(a, -b);
  if (!mayBeNegative(a)) return floorDiv(a, b);
  return ite(le(a.terms().constant(0), a), floorDiv(a, b), -floorDiv(-a, b));
}

Term truncatingMod(Term a, Term b) {
  if (b.isConstant() && b.value() < 0) return truncatingMod(a, -b);
  if (!mayBeNegative(a)) return floorMod(a, b);
  return ite(le(a.terms().constant(0), a), floorMod(a, b), -floorMod(-a, b));
}

Term shiftFactor(Term count, ScalarType type) {
  if (!count.isConstant()) return pow2(count);
  return count.terms().constant(Int(1)
                                << std::clamp<Int>(count.value(), 0, std::min(type.bytes * 8, 64)));
}

Tag resultTag(Operator op, Tag left, Tag right) {
  Tag tag;
  const bool adds = op <= Operator::Subtract || op == Operator::Minimum || op == Operator::Maximum;
  if (op < Operator::Less && (!adds || left.axis == ScaledAxis || right.axis == ScaledAxis))
    tag.axis = ScaledAxis;
  if (op > Operator::Divide && !adds) return tag;
  if ((left.rank == 0) != (right.rank == 0) ||
      (left.rank != 0 && left.rank == right.rank && left.axis == right.axis)) {
    const Tag &from = left.rank != 0 || op == Operator::Divide ? left : right;
    tag.axis = from.axis;
    tag.rank = from.rank;
  }
  if (op == Operator::Divide) {
    tag.unitBytes = right.unitBytes != 0 ? 0 : left.unitBytes;
    tag.extent = right.unitBytes != 0 && right.extent == 0 ? left.extent : 0;
    return tag;
  }
  tag.unitBytes = std::max(left.unitBytes, right.unitBytes);
  if (op == Operator::Multiply && (left.extent == 0 || right.extent == 0))
    tag.extent = left.extent + right.extent;
  return tag;
}

} // namespace

Term Arithmetic::exact(Term value, ScalarType type) {
  if (type.kind != Kind::Integer || fits(value, type)) return value;
  if (value.isConstant() || (!type.isSigned && overflowsOnPurpose(value, type)))
    return wrap(value, type);
  if (type.isSigned || !mayBeNegative(value)) return value;
  return ite(lt(value, value.terms().constant(0)), value + modulusOf(type), value);
}

Term Arithmetic::binary(Operator op, Term left, Term right, ScalarType type) {
  if (!exchanges_.empty())
    if (const std::optional<Term> combined = combineExchange(op, left, right, type))
      return *combined;
  if (type.isReal()) return realBinary(op, left, right, type);
  Term result = integerBinary(op, left, right, type);
  if (result.isConstant() && type.kind == Kind::Integer) result = wrap(result, type);
  return result.tagged(resultTag(op, left.tag(), right.tag()));
}

Term Arithmetic::integerBinary(Operator op, Term left, Term right, ScalarType type) {
  const auto ring = [&](Term value) { return nearZero(value, type); };
  const auto ranged = [&](Term value) { return exact(value, type); };
  // An input keeps its sign when it is made unsigned, but no unsigned number is below 0.
  const auto isLeast = [&](Term value) { return !type.isSigned && value.is(0); };
  const auto less = [&](Term a, Term b) {
    return isLeast(b) ? terms_.constant(0) : lt(ranged(a), ranged(b));
  };
  const auto atMost = [&](Term a, Term b) {
    return isLeast(a) ? terms_.constant(1) : le(ranged(a), ranged(b));
  };
  // A device does not trap on it, and gives any number.
  if ((op == Operator::Divide || op == Operator::Remainder) && right.is(0))
    return unknowns_.havoc(type, std::array{left});
  switch (op) {
  case Operator::Add: return ring(left) + ring(right);
  case Operator::Subtract: return ring(left) - ring(right);
  case Operator::Multiply: return ring(left) * ring(right);
  case Operator::BitAnd: return bitAnd(ring(left), ring(right));
  case Operator::BitOr: return bitOr(ring(left), ring(right));
  case Operator::BitXor: return bitXor(ring(left), ring(right));
  case Operator::ShiftLeft: return ring(left) * shiftFactor(right, type);
  case Operator::ShiftRight: return floorDiv(ranged(left), shiftFactor(right, type));
  case Operator::Divide:
    return type.isSigned ? truncatingDiv(left, right) : floorDiv(ranged(left), ranged(right));
  case Operator::Remainder:
    return type.isSigned ? truncatingMod(left, right) : floorMod(ranged(left), ranged(right));
  case Operator::Minimum: return minimum(ranged(left), ranged(right));
  case Operator::Maximum: return maximum(ranged(left), ranged(right));
  case Operator::Less: return less(left, right);
  case Operator::Greater: return less(right, left);
  case Operator::LessEqual: return atMost(left, right);
  case Operator::GreaterEqual: return atMost(right, left);
  case Operator::Equal:
  case Operator::NotEqual: {
    // A small negative number wraps to one that no id or size equals.
    const auto isHigh = [&](Term value) {
      return overflowsOnPurpose(value, type) || value.has(trait::Data) || ring(value) != value;
    };
    const Term equal =
        isHigh(left) || isHigh(right) ? eq(ranged(left), ranged(right)) : eq(left, right);
    return op == Operator::Equal ? equal : negation(equal);
  }
  }
  return left;
}

Term Arithmetic::convert(Term value, ScalarType from, ScalarType to) {
  if (from == to) return value;
  if (from.isReal() && to.isReal()) return rounded(value, to);
  if (to.kind == Kind::Bool)
    return from.isReal() ? realBinary(Operator::NotEqual, value, real(0), from)
                         : integerBinary(Operator::NotEqual, value, terms_.constant(0), from);
  if (to.isReal()) return fromRatio({exact(value, from), terms_.constant(1)}, to);
  if (from.isReal()) {
    if (value.isConstant()) {
      const double number = std::bit_cast<double>(static_cast<std::uint64_t>(value.value()));
      if (number > -1e19 && number < 1e19) return wrap(terms_.constant(Int(number)), to);
    }
    if (const std::optional<Ratio> ratio = ratioOf(value))
      return truncatingDiv(ratio->numerator, ratio->denominator);
    return realFunction("truncate", to, std::array{value});
  }
  const Tag tag = value.tag();
  if (to.isPointer()) return value;
  if (value.op() == Op::Ite && !fits(value, to) && value.size() < 64 &&
      (value.operand(1).isConstant() || value.operand(2).isConstant()))
    return ite(value.operand(0), convert(value.operand(1), from, to),
               convert(value.operand(2), from, to))
        .tagged(tag);
  if (to.bytes > from.bytes && !from.isSigned && (to.isSigned || overflowsOnPurpose(value, from)))
    value = exact(value, from);
  if (to.bytes < 4 || overflowsOnPurpose(value, to)) value = wrap(value, to);
  return value.tagged(tag);
}

void Arithmetic::noteExchange(Term result, Term value, unsigned mask, Term lane,
                              std::vector<Term> context) {
  exchanges_.insert_or_assign(result, Exchange{value, mask, lane, std::move(context)});
}

std::optional<Term> Arithmetic::combineExchange(Operator op, Term left, Term right,
                                                ScalarType type) {
  const bool commutes = op == Operator::Add || op == Operator::Multiply ||
                        (op >= Operator::BitAnd && op <= Operator::Maximum);
  if (!commutes) return std::nullopt;
  for (const auto &[received, own] : {std::pair(left, right), std::pair(right, left)}) {
    const auto found = exchanges_.find(received);
    if (found == exchanges_.end() || found->second.value != own) continue;
    const Exchange &exchange = found->second;
    const auto before = uniformBits_.find(own);
    const unsigned bits = exchange.mask | (before == uniformBits_.end() ? 0 : before->second);
    std::vector<Term> dependencies = exchange.context;
    dependencies.push_back(bitAnd(exchange.lane, terms_.constant(~Int(bits))));
    const Term result = unknowns_.dependingOn(
        "reduced", type.range(), unknowns_.havocTraits(type, own.traits()), dependencies);
    uniformBits_[result] = bits;
    return result;
  }
  return std::nullopt;
}

} // namespace hetcheck
