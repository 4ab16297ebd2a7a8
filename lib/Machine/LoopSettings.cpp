// Loops that parse options or a file of settings. What such a loop leaves in a variable is the
// user's choice, or else its default.
//   for (int i = 1; i < argc; ++i)
//     if (!strcmp(argv[i], "-n")) n = atoi(argv[++i]);
#include "hetcheck/Machine/LoopSummary.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

/// The number from outside that `value` is, conversions apart; null if it is anything else.
Term numberIn(Term value) {
  constexpr Int Small = 3, Large = 30'000;
  Term number;
  visit(value, [&](Term part) {
    if (part.op() == Op::Apply && isUnknown(part, trait::Input)) number = part;
    return !number;
  });
  const auto keeps = [&](Int sample) {
    return substitute(value, {{number, value.terms().constant(sample)}}).is(sample);
  };
  return number && keeps(Small) && keeps(Large) ? number : Term();
}

/// The numbers from outside among the alternatives of `next`, and the tests that choose. False if
/// one is neither that, nor a constant, nor the `old` value.
bool collect(Term next, Term old, std::vector<Term> &numbers, std::vector<Term> &tests) {
  if (next == old || next.isConstant()) return true;
  if (const Term number = numberIn(next)) return numbers.push_back(number), true;
  if (next.op() != Op::Ite) return false;
  tests.push_back(next.operand(0));
  return collect(next.operand(1), old, numbers, tests) &&
         collect(next.operand(2), old, numbers, tests);
}

} // namespace

Term LoopSummary::inputsLetStart(Term continues) {
  return keepConjuncts(continues, [](Term test) {
    bool isPlain = !test.has(~trait::Input);
    visit(test, [&](Term part) { return isPlain &= part.op() != Op::Apply; });
    return isPlain;
  });
}

std::vector<LoopSummary::Variable *> LoopSummary::solveSettings(Term continues) {
  constexpr std::uint32_t MaxSize = 2000;
  Substitution atFirst({{step_, machine_.constant(0)}});
  for (const auto &[slot, variable] : variables_)
    atFirst.add(variable.placeholder, variable.initial);
  std::vector<Variable *> settings;
  for (auto &[slot, variable] : variables_) {
    std::vector<Term> numbers;
    std::vector<Term> ties{continues};
    if (variable.type.kind != ScalarType::Kind::Integer || variable.next.size() > MaxSize ||
        !contains(variable.next, variable.placeholder) ||
        !collect(variable.next, variable.placeholder, numbers, ties) || numbers.empty())
      continue;
    // A number that the loop tests, or keeps in two places, is not free.
    for (const auto &[place, other] : variables_)
      if (&other != &variable) ties.push_back(other.next);
    numbers.push_back(variable.placeholder);
    if (llvm::any_of(numbers, [&](Term number) {
          return llvm::any_of(ties, [&](Term tie) { return contains(tie, number); });
        }))
      continue;
    const Term chosen = machine_.unknowns().symbol("input", variable.type.range(), trait::Input);
    variable.solution = ite(inputsLetStart(atFirst(continues)), chosen, variable.initial);
    settings.push_back(&variable);
  }
  return settings;
}

} // namespace hetcheck
