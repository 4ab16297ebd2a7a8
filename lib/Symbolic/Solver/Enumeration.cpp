#include "Enumeration.h"

namespace hetcheck::symbolic {
namespace {

constexpr Int MaxEnumeratedPoints = 1 << 14;

} // namespace

Solution enumerateSymbols(const Query &query, Budget &budget) {
  Int points = 1;
  for (const Term symbol : query.symbols)
    points = times(points, symbol.range().high - symbol.range().low + 1);
  if (points > MaxEnumeratedPoints || !query.applications.empty()) return {};

  Valuation valuation;
  bool isDecided = true;
  for (Int point = 0; point < points && !budget.isSpent(); ++point) {
    Int digits = point;
    for (const Term symbol : query.symbols) {
      const Int radix = symbol.range().high - symbol.range().low + 1;
      valuation.set(symbol, symbol.range().low + remainderOf(digits, radix));
      digits = quotientOf(digits, radix);
    }
    const std::uint64_t before = valuation.work();
    const std::optional<Int> value = valuation(query.condition);
    if (value == 1) return {Answer::Sat, std::move(valuation)};
    isDecided &= value.has_value();
    budget.spendSteps((valuation.work() - before + query.symbols.size()) * Budget::StepsPerNode);
  }
  return {isDecided && !budget.isSpent() ? Answer::Unsat : Answer::Unknown};
}

} // namespace hetcheck::symbolic
