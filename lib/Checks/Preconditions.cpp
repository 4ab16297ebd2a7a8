#include "Preconditions.h"

#include <algorithm>
#include <set>

namespace hetcheck {
namespace {

bool isOfParameters(Term term) {
  return term.has(trait::Parameter) && !term.has(~trait::Parameter) && !term.node().open;
}

} // namespace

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
