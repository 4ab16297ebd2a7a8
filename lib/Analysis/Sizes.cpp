#include "Sizes.h"

#include <algorithm>

namespace hetcheck {
namespace {

bool isSignedInput(Term term) {
  return term.op() == Op::Symbol && term.has(trait::Input) && term.range().low < 0;
}

std::vector<Term> testsOfInputs(std::initializer_list<Term> terms) {
  std::vector<Term> tests;
  for (const Term term : terms)
    visit(term, [&](Term part) {
      if (!part.has(trait::Input)) return false;
      if (part.op() == Op::IsZero || part.op() == Op::NonNegative) tests.push_back(part);
      return true;
    });
  return tests;
}

/// Whether there is a test, such as `pad < 0` or `axis == -1`, that only a negative `input` passes
/// or fails.
bool asksForSign(std::span<const Term> tests, Term input) {
  Terms &terms = input.terms();
  Substitution positive(
      {{input, terms.symbol(input.declaration().name, {0, input.range().high}, trait::Input)}});
  return std::ranges::any_of(tests, [&](Term test) { return positive(test).isConstant(); });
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
  if (sizes.empty()) return all;
  const std::vector<Term> tests = testsOfInputs({reached, fault, host});
  for (const Term size : sizes)
    if (!asksForSign(tests, size)) all = both(all, le(reached.terms().constant(0), size));
  return all;
}

} // namespace hetcheck
