// Bit operations. Wherever they can, they become arithmetic, which the solver handles best.
#include "Polynomial.h"

namespace hetcheck {
using namespace symbolic;
namespace {

/// The bits that a value of `range` may have if it is a multiple of `step`.
Int bitsOf(Interval range, Int step) {
  const Int lowest = step & -step;
  if (range.low < 0 || !hasHigh(range)) return -lowest;
  return ((Int(1) << lengthInBits(range.high)) - 1) & -lowest;
}

/// A mask of every bit that `term` may have set.
Int possibleBits(Term term) {
  Int fields = term.value();
  bool disjoint = true;
  forEachSummand(term, [&](Int k, Term monomial) {
    const Int bits = bitsOf(times(monomial.range(), k), k);
    disjoint &= (fields & bits) == 0;
    fields |= bits;
  });
  return disjoint ? fields : bitsOf(term.range(), gcd(contentOf(term), term.value()));
}

/// The lowest run of ones in a mask, as the values of its first bit and of the bit after it.
struct Run {
  Int first;
  Int past; ///< 0 if the run never ends
  explicit Run(Int mask) : first(mask & -mask), past((mask + first) & -(mask + first)) {}
  Int mask() const { return past - first; }
};

int runsIn(Int mask) { return onesIn(mask & ~Int(UInt(mask) << 1)); }

Term bitsBelow(Term a, Int bit) { return floorMod(a, a.terms().constant(bit)); }
Term bitsFrom(Term a, Int bit) { return floorDiv(a, a.terms().constant(bit)) * bit; }
Term bitsIn(Term a, Run run) {
  if (run.past == 0) return bitsFrom(a, run.first);
  return bitsBelow(floorDiv(a, a.terms().constant(run.first)), run.past / run.first) * run.first;
}
/// Built from fields rather than by subtraction, so that its range is tight.
Term bitsOutside(Term a, Run run) { return bitsFrom(a, run.past) + bitsBelow(a, run.first); }

Term bitwiseNode(Op op, Term a, Term b) {
  // A constant's age depends on unrelated code.
  if (b.isConstant() || (!a.isConstant() && isOlder(b, a))) std::swap(a, b);
  return makeNode(op, {a, b}, bitwiseRange(op, a.range(), b.range()));
}

bool areConditions(Term a, Term b) {
  return isWithin(hull(a.range(), b.range()), {0, 1}) && !b.isConstant();
}

/// The other operand, if `term` is `op` of `part` and that.
Term besides(Term term, Op op, Term part) {
  if (term.op() != op) return {};
  return term.operand(0) == part   ? term.operand(1)
         : term.operand(1) == part ? term.operand(0)
                                   : Term();
}

/// The constant operand, if `term` is `op` of a constant and something else.
Term constantOperand(Term term, Op op) {
  if (term.op() != op) return {};
  return term.operand(0).isConstant()   ? term.operand(0)
         : term.operand(1).isConstant() ? term.operand(1)
                                        : Term();
}

Term masked(Term a, Int mask) {
  const Int possible = possibleBits(a);
  if ((possible & ~mask) == 0) return plain(a);
  if (runsIn(mask & possible) < runsIn(mask)) mask &= possible;
  if (runsIn(mask) > 2 || !isSafe(mask * 2))
    return bitwiseNode(Op::BitAnd, a, a.terms().constant(mask));
  Polynomial fields(a.terms());
  for (; mask != 0; mask &= ~Run(mask).mask()) fields.add(bitsIn(a, Run(mask)));
  return fields.build();
}

bool isOneRun(Term mask) {
  return mask.isConstant() && runsIn(mask.value()) == 1 && isSafe(mask.value() * 2);
}

/// Whether `term` is 2^e - 1.
bool isLowMask(Term term) {
  if (term.value() != -1 || summandCount(term) != 1) return false;
  const auto [k, power] = firstSummand(term);
  return power.op() == Op::Pow2 && k > 0 && onesIn(k) == 1;
}

Term unaryNode(Op op, Term a) { return makeNode(op, {a}, unaryRange(op, a.range())); }

Term countBits(Op op, Term a, int (*count)(Int)) {
  return a.isConstant() && a.value() >= 0 ? a.terms().constant(count(a.value())) : unaryNode(op, a);
}

} // namespace

Term bitAnd(Term a, Term b) {
  if (a.isConstant()) std::swap(a, b);
  if (a.isConstant()) return a.terms().constant(a.value() & b.value());
  if (a == b || besides(a, Op::BitAnd, b)) return plain(a);
  if (b.isConstant()) return masked(a, b.value());
  if (areConditions(a, b)) return both(a, b);
  if ((possibleBits(a) & possibleBits(b)) == 0) return a.terms().constant(0);
  if (isLowMask(b)) return floorMod(a, b + 1);
  if (isLowMask(a)) return floorMod(b, a + 1);
  return bitwiseNode(Op::BitAnd, a, b);
}

Term bitOr(Term a, Term b) {
  if (a.isConstant()) std::swap(a, b);
  if (a.isConstant()) return a.terms().constant(a.value() | b.value());
  if (a == b || besides(a, Op::BitOr, b)) return plain(a);
  if (areConditions(a, b)) return either(a, b);
  if ((possibleBits(a) & possibleBits(b)) == 0) return a + b;
  if (isOneRun(b)) return bitsOutside(a, Run(b.value())) + b;
  return bitwiseNode(Op::BitOr, a, b);
}

Term bitXor(Term a, Term b) {
  if (a.isConstant()) std::swap(a, b);
  if (a.isConstant()) return a.terms().constant(a.value() ^ b.value());
  if (a == b) return a.terms().constant(0);
  if (const Term other = besides(a, Op::BitXor, b)) return other;
  if (const Term other = besides(b, Op::BitXor, a)) return other;
  if (areConditions(a, b)) return ite(a, negation(b), b);
  if ((possibleBits(a) & possibleBits(b)) == 0) return a + b;
  if (const Term inner = constantOperand(a, Op::BitXor); inner && b.isConstant())
    return bitXor(besides(a, Op::BitXor, inner), bitXor(inner, b));
  if (isOneRun(b)) return bitsOutside(a, Run(b.value())) + (b - bitsIn(a, Run(b.value())));
  return bitwiseNode(Op::BitXor, a, b);
}

Term pow2(Term exponent) {
  const Int shift = exponent.value();
  if (!exponent.isConstant() && shift > 0 && shift < 64 && exponent.range().low >= shift)
    return pow2(exponent - shift) * (Int(1) << int(shift));
  return unaryNode(Op::Pow2, exponent);
}

Term popCount(Term a) { return countBits(Op::PopCount, a, onesIn); }
Term bitLength(Term a) { return countBits(Op::BitLength, a, lengthInBits); }
Term trailingZeros(Term a) { return countBits(Op::TrailingZeros, a, zerosAtEnd); }

} // namespace hetcheck
