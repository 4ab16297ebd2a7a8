#include "Query.h"

#include "Storage.h"

#include <set>

namespace hetcheck::symbolic {

Query::Query(Term condition) : condition(condition) {
  visit(condition, [&](Term part) {
    ++nodeCount;
    if (part.op() == Op::Symbol && !part.node().open) symbols.push_back(part);
    if (part.op() == Op::Apply) applications.push_back(part);
    return true;
  });
  std::ranges::sort(symbols, isOlder);
  std::ranges::sort(applications, isOlder);
}

Valuation Query::valuationFrom(const Proposal &proposal, std::span<const Term> points) const {
  Valuation valuation;
  for (const Term symbol : symbols)
    valuation.set(symbol, nearest(symbol.range(), proposal(symbol).value_or(0)));
  for (const Term point : points)
    if (point.op() == Op::Symbol) valuation.set(point, nearest(point.range(), *proposal(point)));
  for (const Term application : applications)
    valuation.setElsewhere(application.declaration(), nearest(application.range(), 0));

  std::set<std::pair<std::uint32_t, std::vector<Int>>> given;
  for (const Term application : points) {
    if (application.op() != Op::Apply || application.node().open) continue;
    const std::optional<Int> value = proposal(application);
    if (!value) continue;
    std::vector<Int> arguments;
    for (const Term operand : application.operands())
      if (const std::optional<Int> argument = valuation(operand)) arguments.push_back(*argument);
    if (arguments.size() == application.operands().size() &&
        given.emplace(application.declaration().id, arguments).second)
      valuation.set(application.declaration(), std::move(arguments),
                    nearest(application.range(), *value));
  }
  return valuation;
}

Solution Query::replay(const Proposal &proposal, Budget &budget) const {
  Valuation valuation = valuationFrom(proposal, applications);
  const bool holds = valuation(condition) == 1;
  budget.spendSteps((valuation.work() + symbols.size()) * Budget::StepsPerNode);
  return holds ? Solution{Answer::Sat, std::move(valuation)} : Solution{};
}

} // namespace hetcheck::symbolic
