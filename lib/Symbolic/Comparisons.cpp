// Comparisons, in a form that is the same however they were written.
#include "Conditions.h"

namespace hetcheck {
using namespace symbolic;
namespace {

/// How far a comparison follows a chain of Ite, so that each takes constant time.
constexpr int MaxArmDepth = 6;

Term compare(Op op, Term term, int depth);

std::optional<bool> decide(Op op, Interval range) {
  if (range.high < 0 || (op == Op::IsZero && range.low > 0)) return false;
  if (range.low >= 0 && (op == Op::NonNegative || range.high == 0)) return true;
  return std::nullopt;
}

Term comparisonNode(Op op, Term term, Term subject) {
  Terms::Storage &storage = term.terms().storage();
  const auto [node, isNew] = storage.intern({op, {&term, 1}});
  if (!isNew) return Term(node);
  const Term operand = op == Op::IsZero ? Term(node) : dividedSummands(term, -1, -1 - term.value());
  Node *other = storage.intern({op == Op::IsZero ? Op::Not : op, {&operand, 1}}).first;
  node->range = other->range = {0, 1};
  node->subject = other->subject = &subject.node();
  node->partner = other;
  other->partner = node;
  return Term(node);
}

/// Compares sign * choice + offset arm by arm, if the range of one arm settles its half.
Term compareArms(Op op, Term choice, Int sign, Int offset, int depth) {
  const auto settled = [&](Term arm) {
    return decide(op, plus(times(arm.range(), sign), exactly(offset))).has_value();
  };
  if (depth == MaxArmDepth || (!settled(choice.operand(1)) && !settled(choice.operand(2))))
    return {};
  const Term then = compare(op, choice.operand(1) * sign + offset, depth + 1);
  return ite(choice.operand(0), then, compare(op, choice.operand(2) * sign + offset, depth + 1));
}

Term compare(Op op, Term term, int depth) {
  Terms &terms = term.terms();
  if (const auto known = decide(op, term.range())) return terms.constant(*known);

  const Int content = contentOf(term);
  if (op == Op::IsZero && !divides(content, term.value())) return terms.constant(0);
  const Int lead = firstSummand(term).coefficient < 0 ? -1 : 1;
  const Term subject = dividedSummands(term, content * lead, 0);
  const Int sign = op == Op::IsZero ? 1 : lead;
  const Int offset = quotientOf(term.value(), op == Op::IsZero ? content * lead : content);
  // Summands may simplify further once the common factor is gone.
  if (subject.value() != 0 || contentOf(subject) != 1 || firstSummand(subject).coefficient < 0)
    return compare(op, subject * sign + offset, depth);

  const Interval range = subject.range();
  if (const auto known = decide(op, plus(times(range, sign), exactly(offset))))
    return terms.constant(*known);
  if (subject.op() == Op::Ite)
    if (const Term arms = compareArms(op, subject, sign, offset, depth)) return arms;
  if (range.high - range.low == 1 && hasLow(range) && hasHigh(range)) {
    const Term isLow = isCondition(subject)
                           ? opposite(subject)
                           : comparisonNode(Op::IsZero, subject - range.low, subject);
    return *decide(op, exactly(range.low * sign + offset)) ? isLow : opposite(isLow);
  }
  return comparisonNode(op, dividedSummands(subject, sign, offset), subject);
}

} // namespace

Bound symbolic::boundOf(Term comparison) {
  const Term subject(comparison.node().subject);
  const bool excluded = comparison.op() == Op::Not;
  const Term term = (excluded ? opposite(comparison) : comparison).operand(0);
  const Int value = term.value();
  const Interval range = subject.range();
  if (comparison.op() == Op::NonNegative)
    return {subject, firstSummand(term).coefficient > 0 ? Interval{-value, range.high}
                                                        : Interval{range.low, value}};
  if (excluded && -value == range.low) return {subject, {range.low + 1, range.high}};
  if (excluded && -value == range.high) return {subject, {range.low, range.high - 1}};
  return {subject, {-value, -value}, excluded};
}

Term symbolic::isZero(Term term) {
  return remembered(Builder::IsZero, term, term, [&] { return compare(Op::IsZero, term, 0); });
}

Term symbolic::nonNegative(Term term) {
  return remembered(Builder::NonNegative, term, term,
                    [&] { return compare(Op::NonNegative, term, 0); });
}

Term eq(Term a, Term b) {
  if (a.isConstant() && b.isConstant()) return a.terms().constant(a == b);
  return isZero(a - b);
}

Term ne(Term a, Term b) { return negation(eq(a, b)); }
Term lt(Term a, Term b) { return negation(le(b, a)); }

Term le(Term a, Term b) {
  if (a.isConstant() && b.isConstant()) return a.terms().constant(a.value() <= b.value());
  return nonNegative(b - a);
}

Term truth(Term a) { return isCondition(a) ? plain(a) : negation(negation(a)); }

Term negation(Term a) {
  if (a.isConstant()) return a.terms().constant(a.value() == 0);
  return isCondition(a) ? opposite(a) : isZero(a);
}

} // namespace hetcheck
