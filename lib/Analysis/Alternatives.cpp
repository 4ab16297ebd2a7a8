#include "Alternatives.h"

#include <algorithm>

namespace hetcheck::ordering {
namespace {

/// The tests of lost values that choose between the arms of `term`, the outermost first.
std::vector<Term> lostChoicesIn(Term term) {
  std::vector<Term> tests;
  visit(term, [&](Term part) {
    if (part.op() == Op::Ite && part.operand(0).has(trait::HostLost) &&
        !part.operand(0).has(trait::Varying))
      tests.push_back(part.operand(0));
    return part.has(trait::HostLost) &&
           (part.op() == Op::Ite || part.op() == Op::Sum || part.op() == Op::Product);
  });
  return tests;
}

/// Gives each comparison of lost values in `test` its outcome under `witness`.
void settle(Term test, const Valuation &witness, Scenario &scenario) {
  visit(test, [&](Term part) {
    if (part.op() == Op::And || part.op() == Op::Or) return true;
    if (const std::optional<Int> outcome =
            part.has(trait::HostLost) ? witness(part) : std::nullopt) {
      scenario.values[part] = part.terms().constant(*outcome != 0);
      scenario.values[negation(part)] = part.terms().constant(*outcome == 0);
    }
    return false;
  });
}

} // namespace

std::vector<Scenario> alternativesOf(Context &context, const HostRun &run,
                                     const Scenario &scenario) {
  Substitution apply(scenario.values);
  for (const HostEvent &event : run.events) {
    const auto *copy = std::get_if<Command>(&event.what);
    if (!copy || !copy->source || !copy->destination) continue;
    for (const Term address : {copy->source->address, copy->destination->address}) {
      if (!address.has(trait::HostLost) || targetsOf(apply(address)).size() < 2) continue;
      const std::vector<Term> tests = lostChoicesIn(address);
      const auto open =
          std::ranges::find_if(tests, [&](Term test) { return !apply(test).isConstant(); });
      if (open == tests.end()) continue;
      std::vector<Scenario> outcomes;
      for (const Term test : {*open, negation(*open)}) {
        Solution found = context.solver().solve(apply(both(event.guard, test)));
        if (found.answer != Answer::Sat) continue;
        for (const auto &[input, value] : scenario.values) found.witness.set(input, value.value());
        settle(test, found.witness, outcomes.emplace_back(scenario));
      }
      if (!outcomes.empty()) return outcomes;
    }
  }
  return {scenario};
}

} // namespace hetcheck::ordering
