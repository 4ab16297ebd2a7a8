#include "Preconditions.h"

#include <algorithm>
#include <set>

namespace hetcheck {
namespace {

bool isOfParameters(Term term) {
  return term.has(trait::Parameter) && !term.has(~trait::Parameter) && !term.node().open;
}

bool isSignedInput(Term term) {
  return term.op() == Op::Symbol && term.has(trait::Input) && term.range().low < 0;
}

/// Whether `term` holds a test, such as `pad < 0` or `axis == -1`, that only a negative `input`
/// passes or fails.
bool asksForSign(Term term, Term input) {
  Terms &terms = input.terms();
  Substitution positive(
      {{input, terms.symbol(input.declaration().name, {0, input.range().high}, trait::Input)}});
  bool asks = false;
  visit(term, [&](Term part) {
    if (part.op() == Op::IsZero || part.op() == Op::NonNegative)
      asks |= positive(part).isConstant();
    return !asks && part.has(trait::Input);
  });
  return asks;
}

} // namespace

//   for (int x = halo; x < width - halo; ++x)
//     out[y * width + x] = value;                  // rows overlap only if `halo` is negative
Term sizesAreNotNegative(Term reached, Term fault, Term host) {
  Term all = reached.terms().constant(1);
  std::vector<Term> sizes;
  for (const Term test : conjuncts(reached)) {
    if (test.op() != Op::NonNegative || !test.has(trait::Input) || !test.has(trait::Varying) ||
        std::ranges::any_of(summandsOf(test.operand(0)), [](const Summand &summand) {
          return summand.monomial.has(trait::Varying) && summand.coefficient > 0;
        }))
      continue;
    for (const Term input : symbolsOf(test))
      if (isSignedInput(input) && std::ranges::count(sizes, input) == 0) sizes.push_back(input);
  }
  for (const Term size : sizes)
    if (!asksForSign(reached, size) && !asksForSign(fault, size) && !asksForSign(host, size))
      all = both(all, le(reached.terms().constant(0), size));
  return all;
}

Term noDivisionByZero(Term term) {
  Term none = term.terms().constant(1);
  visit(term, [&](Term part) {
    if ((part.op() == Op::Div || part.op() == Op::Mod) && isOfParameters(part.operand(1)))
      none = both(none, truth(part.operand(1)));
    return part.has(trait::Parameter);
  });
  return none;
}

bool marksFarEnd(Term input, Term reached) {
  return std::ranges::any_of(conjuncts(reached), [&](Term test) {
    if ((test.op() != Op::IsZero && test.op() != Op::NonNegative) ||
        !test.has(trait::Item | trait::Group) || !contains(test, input))
      return false;
    const std::optional<Linear> linear = linearIn(test.operand(0), input);
    return linear && (linear->slope.is(-1) || (linear->slope.is(1) && test.op() == Op::IsZero));
  });
}

Term isListedCase(Term input, Term fault) {
  std::set<Int> cases;
  bool isComputedWith = false;
  visit(fault, [&](Term part) {
    if (part.op() == Op::IsZero && part.operand(0) - part.operand(0).value() == input) {
      cases.insert(-part.operand(0).value());
      return false;
    }
    isComputedWith |= part == input;
    return part.has(trait::Parameter);
  });
  if (isComputedWith || cases.size() < 2) return {};
  Term listed = input.terms().constant(0);
  for (const Int value : cases) listed = either(listed, eq(input, input.terms().constant(value)));
  return listed;
}

Term quotientsAreExact(Term term) {
  Term exact = term.terms().constant(1);
  visit(term, [&](Term part) {
    if (part.op() == Op::Div && part.operand(1).constant().value_or(0) > 2 &&
        isOfParameters(part.operand(0)) && part.operand(0).value() == 0)
      exact = both(exact, negation(floorMod(part.operand(0), part.operand(1))));
    return part.has(trait::Parameter);
  });
  return exact;
}

Term shiftsAreSmall(Term term) {
  constexpr Int MaxShift = 30;
  Term small = term.terms().constant(1);
  visit(term, [&](Term part) {
    if (part.op() == Op::Pow2 && isOfParameters(part.operand(0)))
      small = both(small, le(part.operand(0), term.terms().constant(MaxShift)));
    return part.has(trait::Parameter);
  });
  return small;
}

} // namespace hetcheck
