// floorDiv and floorMod.
#include "Polynomial.h"

namespace hetcheck {
using namespace symbolic;
namespace {

/// a = d * whole + rest
struct Parts {
  Term whole;
  Term rest;
};

/// Takes out the summands that `d` divides, and leaves a constant part in [0, d).
Parts splitBy(Term a, Int d) {
  Polynomial whole(a.terms(), quotientOf(a.value(), d));
  Polynomial rest(a.terms(), remainderOf(a.value(), d));
  forEachSummand(a, [&](Int k, Term monomial) {
    if (divides(d, k))
      whole.add(monomial, quotientOf(k, d));
    else
      rest.add(monomial, k);
  });
  return {whole.build(), rest.build()};
}

/// The quotient, if it is the same over the whole range of `a`.
std::optional<Int> fixedQuotient(Term a, Int d) {
  const Interval range = quotientRange(a.range(), {d, d});
  return range.low == range.high ? std::optional(range.low) : std::nullopt;
}

/// A proper factor g of `d`, and parts by g whose rest lies in [0, g): the rest cannot carry.
std::optional<std::pair<Int, Parts>> splitByFactor(Term a, Int d) {
  if (a.op() != Op::Sum) return std::nullopt;
  Int tried = 1;
  for (const Int k : a.coefficients()) {
    const Int g = gcd(k, d);
    if (g == 1 || g == d || g == std::exchange(tried, g)) continue;
    const Parts parts = splitBy(a, g);
    if (const auto carry = fixedQuotient(parts.rest, g))
      return std::pair(g, Parts{parts.whole + *carry, parts.rest - *carry * g});
  }
  return std::nullopt;
}

/// Applies `operation` to both values of k * ite(c, constant, constant) + constant.
template <typename Operation> Term overConstantArms(Term a, Operation operation) {
  if (summandCount(a) != 1) return {};
  const auto [k, choice] = firstSummand(a);
  if (choice.op() != Op::Ite || !choice.operand(1).isConstant() || !choice.operand(2).isConstant())
    return {};
  return ite(choice.operand(0), operation(choice.operand(1) * k + a.value()),
             operation(choice.operand(2) * k + a.value()));
}

Term divisionNode(Op op, Term a, Term b) {
  return makeNode(op, {a, b},
                  (op == Op::Div ? quotientRange : remainderRange)(a.range(), b.range()));
}

bool hasConstantDivisor(Term term, Op op) {
  return term.op() == op && term.operand(1).isConstant();
}

/// For a positive constant `b` that divides no summand of `a`.
Term divideRest(Term a, Term b) {
  const Int d = b.value();
  Terms &terms = a.terms();
  if (const auto fixed = fixedQuotient(a, d)) return terms.constant(*fixed);
  if (const auto split = splitByFactor(a, d))
    return floorDiv(split->second.whole, terms.constant(d / split->first));
  if (const Term arms = overConstantArms(a, [&](Term arm) { return floorDiv(arm, b); }))
    return arms;
  const auto [k, inner] = firstSummand(a);
  if (summandCount(a) == 1 && k == 1 && hasConstantDivisor(inner, Op::Div) &&
      isSmall(times(inner.operand(1).value(), d)))
    return floorDiv(inner.operand(0) + inner.operand(1) * a.value(), inner.operand(1) * d);
  if (hasConstantDivisor(a, Op::Mod) && divides(d, a.operand(1).value()))
    return floorMod(floorDiv(a.operand(0), b), floorDiv(a.operand(1), b));
  return divisionNode(Op::Div, a, b);
}

/// A term congruent to `a` modulo `d`, with small coefficients and without needless remainders.
Term reduced(Term a, Int d) {
  Polynomial result(a.terms(), remainderOf(a.value(), d));
  forEachSummand(a, [&](Int k, Term monomial) {
    k %= d;
    if (hasConstantDivisor(monomial, Op::Mod) &&
        divides(d / gcd(k, d), monomial.operand(1).value()) &&
        isSmall(times(k, contentOf(monomial.operand(0))))) {
      monomial = monomial.operand(0);
    } else if (monomial.op() == Op::Opaque && monomial.operand(0).isConstant() &&
               monomial.operand(1).isConstant() && d <= Int(1) << 64) {
      const UInt product = UInt(remainderOf(monomial.operand(0).value(), d)) *
                           UInt(remainderOf(monomial.operand(1).value(), d));
      monomial = a.terms().constant(Int(product % UInt(d)));
    }
    result.add(monomial, k);
  });
  return result.build();
}

Term modByConstant(Term a, Term b) {
  const Int d = b.value();
  for (int round = 0;; ++round) {
    if (const auto fixed = fixedQuotient(a, d)) return a - b * *fixed;
    // Dropping multiples comes first, as dropping a remainder widens the range.
    Term smaller = splitBy(a, d).rest;
    if (smaller == a && round < 6) smaller = reduced(a, d);
    if (smaller == a) break;
    a = smaller;
  }
  if (const auto split = splitByFactor(a, d)) {
    const auto &[g, parts] = *split;
    return floorMod(parts.whole, a.terms().constant(d / g)) * g + parts.rest;
  }
  if (const Term arms = overConstantArms(a, [&](Term arm) { return floorMod(arm, b); }))
    return arms;
  return divisionNode(Op::Mod, a, b);
}

/// One step of long division by a polynomial, kept only if it shortens the dividend.
Parts splitBy(Term a, Term b) {
  Summand lead = firstSummand(b);
  forEachSummand(b, [&](Int k, Term monomial) {
    if (degreeOf(monomial) >= degreeOf(lead.monomial)) lead = {k, monomial};
  });
  Polynomial multiples(a.terms());
  forEachSummand(a, [&](Int k, Term monomial) {
    if (!divides(lead.coefficient, k)) return;
    if (const Term factor = cofactor(monomial, lead.monomial))
      multiples.add(factor, k / lead.coefficient);
  });
  const Term whole = multiples.build();
  const Term rest = a - whole * b;
  return summandCount(rest) < summandCount(a) ? Parts{whole, rest}
                                              : Parts{a.terms().constant(0), plain(a)};
}

bool isProperRemainder(Term a, Term b) {
  if (a.op() == Op::Mod && a.operand(1) == b) return true;
  return a.is(0) || (a.range().low >= 0 && Polynomial(b).add(a, -1).range().low > 0);
}

Term simplifiedQuotient(Term a, Term b) {
  Terms &terms = a.terms();
  if (b.isConstant()) {
    if (a.isConstant() || b.is(0)) return terms.constant(quotientOf(a.value(), b.value()));
    if (b.is(1)) return plain(a);
    if (b.value() < 0) return floorDiv(-a, -b);
    const Parts parts = splitBy(a, b.value());
    return parts.whole + divideRest(parts.rest, b);
  }
  const Parts parts = holds(b.range(), 0) ? Parts{terms.constant(0), a} : splitBy(a, b);
  if (isProperRemainder(parts.rest, b)) return parts.whole;
  if (a.op() == Op::Div && a.operand(1).range().low > 0 && b.range().low > 0 &&
      summandCount(b) == 1 && summandCount(a.operand(1)) == 1)
    return floorDiv(a.operand(0), a.operand(1) * b);
  return parts.whole + divisionNode(Op::Div, parts.rest, b);
}

Term simplifiedRemainder(Term a, Term b) {
  if (b.isConstant()) {
    if (a.isConstant() || b.is(0)) return a.terms().constant(remainderOf(a.value(), b.value()));
    return b.value() < 0 ? -modByConstant(-a, -b) : modByConstant(a, b);
  }
  const Term rest = splitBy(a, b).rest;
  return isProperRemainder(rest, b) ? rest : divisionNode(Op::Mod, rest, b);
}

} // namespace

Term floorDiv(Term a, Term b) {
  return remembered(Builder::Div, a, b, [&] { return simplifiedQuotient(a, b); });
}

Term floorMod(Term a, Term b) {
  return remembered(Builder::Mod, a, b, [&] { return simplifiedRemainder(a, b); });
}

} // namespace hetcheck
