#include "Sizes.h"

#include <algorithm>

namespace hetcheck {
namespace {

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

} // namespace hetcheck
