// ite, minimum and maximum.
#include "Conditions.h"

namespace hetcheck {
using namespace symbolic;
namespace {

bool isTruthValue(Term term) { return isCondition(term) || term.is(0) || term.is(1); }

/// Of a condition and its negation, exactly one is preferred as the condition of an Ite.
bool isPreferred(Term condition) {
  if (condition.op() == Op::NonNegative) return firstSummand(condition.operand(0)).coefficient > 0;
  return condition.op() == Op::IsZero || condition.op() == Op::And;
}

/// Steps into `arm` while it is an Ite that `condition` decides.
Term reachedUnder(Term condition, Term arm) {
  while (arm.op() == Op::Ite) {
    if (implies(condition, arm.operand(0)))
      arm = arm.operand(1);
    else if (implies(condition, opposite(arm.operand(0))))
      arm = arm.operand(2);
    else
      break;
  }
  return arm;
}

/// The range of `arm` where `condition` holds. If p >= 0, then arm is at least arm - k * p for
/// k > 0, and at most that for k < 0; k is chosen to cancel a summand.
Interval rangeUnder(Term condition, Term arm) {
  Interval range = arm.range();
  if (arm.isConstant()) return range;
  for (const Term part : partsOf(condition, Op::And)) {
    if (!isComparison(part)) continue;
    const Bound bound = boundOf(part);
    if (bound.excluded) continue;
    Int k = 0;
    forEachSummand(bound.subject, [&](Int own, Term monomial) {
      const Int other = coefficientIn(arm, monomial);
      if (k == 0 && divides(own, other)) k = other / own;
    });
    if (k == 0) continue;
    range =
        meet(range, plus(Polynomial(arm).add(bound.subject, -k).range(), times(bound.values, k)));
  }
  return range;
}

/// The summands, and the constant, that are the same in both.
Term sharedPart(Term a, Term b) {
  Polynomial shared(a.terms(), a.value() == b.value() ? a.value() : 0);
  forEachSummand(a, [&](Int k, Term monomial) {
    if (coefficientIn(b, monomial) == k) shared.add(monomial, k);
  });
  return shared.build();
}

/// Joins ite(c, ite(d, x, y), y) into ite(c && d, x, y), whichever arm of the inner one y is.
Term joined(Term condition, Term inner, Term other) {
  if (inner.op() != Op::Ite) return {};
  if (inner.operand(2) == other)
    return ite(both(condition, inner.operand(0)), inner.operand(1), other);
  if (inner.operand(1) == other)
    return ite(both(condition, opposite(inner.operand(0))), inner.operand(2), other);
  return {};
}

Term choiceNode(Term condition, Term then, Term otherwise) {
  const Interval first = rangeUnder(condition, then);
  const Interval second = rangeUnder(opposite(condition), otherwise);
  if (isEmpty(first)) return otherwise;
  if (isEmpty(second)) return then;
  return makeNode(Op::Ite, {condition, then, otherwise}, hull(first, second));
}

Term simplifiedChoice(Term condition, Term then, Term otherwise) {
  then = reachedUnder(condition, plain(then));
  otherwise = reachedUnder(opposite(condition), plain(otherwise));
  if (then == otherwise) return then;

  if (isTruthValue(then) && isTruthValue(otherwise)) {
    if (then.is(1)) return either(condition, otherwise);
    if (otherwise.is(1)) return either(opposite(condition), then);
    const Term first = both(condition, then);
    return either(first, both(opposite(condition), otherwise));
  }
  if (then.isConstant() && otherwise.isConstant()) {
    if (then.value() == otherwise.value() + 1) return otherwise + condition;
    if (otherwise.value() == then.value() + 1) return then + opposite(condition);
  } else if (const Term shared = sharedPart(then, otherwise); !shared.is(0)) {
    const Term first = then - shared;
    const Term second = otherwise - shared;
    // Subtraction need not shorten a sum that has grown Opaque or that rejoins a division.
    if (sharedPart(first, second).is(0)) return shared + ite(condition, first, second);
  }
  if (condition.op() == Op::IsZero)
    for (const Int sign : {1, -1}) {
      const Interval gap =
          Polynomial(then).add(otherwise, -1).add(condition.operand(0), sign).range();
      if (gap.low == 0 && gap.high == 0) return otherwise;
    }
  if (const Term one = joined(condition, then, otherwise)) return one;
  if (const Term one = joined(opposite(condition), otherwise, then)) return one;
  return choiceNode(condition, then, otherwise);
}

} // namespace

Term ite(Term condition, Term then, Term otherwise) {
  condition = truth(condition);
  if (condition.isConstant()) return plain(condition.is(0) ? otherwise : then);
  if (!isPreferred(condition)) return ite(opposite(condition), otherwise, then);
  return remembered(condition.terms(),
                    {std::uint32_t(Builder::Ite), condition.id(), then.id(), otherwise.id()},
                    [&] { return simplifiedChoice(condition, then, otherwise); });
}

// The operands are put in order so that both ways of writing give one term.
Term minimum(Term a, Term b) {
  if (isOlder(b, a)) std::swap(a, b);
  return le(b, a).is(1) ? plain(b) : ite(le(a, b), a, b);
}

Term maximum(Term a, Term b) {
  if (isOlder(b, a)) std::swap(a, b);
  return le(b, a).is(1) ? plain(a) : ite(le(a, b), b, a);
}

} // namespace hetcheck
