// Proofs of a conflict's restatement, for those that the launch's own terms leave open.
#include "Conditions.h"
#include "hetcheck/Verdict/Judge.h"

#include <algorithm>

namespace hetcheck {

std::optional<std::vector<Condition>> conditionsOfRestated(Context &context, const Fault &fault,
                                                           const Conflict &conflict,
                                                           Restatement &restatement) {
  const std::optional<Restatement::Meeting> meeting = restatement.of(conflict);
  if (!meeting) return std::nullopt;
  const Fault plain{.run = fault.run,
                    .launch = &restatement.launch(),
                    .reached = meeting->reached,
                    .bad = meeting->overlap.holds(),
                    .overlap = meeting->overlap,
                    .alive = meeting->reached,
                    .assumed = fault.assumed ? restatement.toPlain(fault.assumed) : Term(),
                    .holdsForAnyData = fault.holdsForAnyData};
  const Names names(plain.launch);
  std::optional<std::vector<Condition>> conditions = conditionsFor(
      context, plain, names, compatible(context, plain, excusesFor(context, plain, names)));
  if (!conditions) return std::nullopt;
  for (Condition &condition : *conditions) condition.holds = restatement.toGiven(condition.holds);
  for (const Term divisor : meeting->divisors) {
    const Term isPositive = lt(context.terms().constant(0), divisor);
    const std::optional<std::string> text = names.textOf(restatement.toPlain(divisor));
    conditions->push_back({isPositive, text.value_or("") + " >= 1", text.has_value()});
  }

  // Both accesses are made, so the sizes of their loops are positive.
  std::erase_if(*conditions, [&](const Condition &condition) {
    const Term broken = negation(condition.holds);
    return !condition.isLocal && context.solver().refutes(both(broken, fault.reached));
  });
  Term all = context.terms().constant(1);
  for (const Condition &condition : *conditions)
    if (!condition.isLocal) all = both(all, condition.holds);
  Pins usual;
  for (const auto &[input, value] : fault.run->defaults)
    usual.emplace(input, context.terms().constant(value));
  const bool areFit = std::ranges::all_of(*conditions, &Condition::isStatable) &&
                      !substitute(all, usual).is(0) &&
                      (all.is(1) || staysAlive(context, fault, all));
  return areFit ? conditions : std::nullopt;
}

} // namespace hetcheck
