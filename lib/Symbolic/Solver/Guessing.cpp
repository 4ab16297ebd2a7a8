#include "Guessing.h"

namespace hetcheck::symbolic {
namespace {

constexpr Int MaxEnumeratedPoints = 1 << 14;
/// A larger query would spend the budget on its first few moves, or overspend it on one.
constexpr std::size_t MaxWalkedNodes = 2000;
/// One move in this many is kept although it makes things worse.
constexpr std::uint64_t MovesPerSetback = 12;

class Walk {
public:
  Walk(const Query &query, Budget &budget)
      : query_(query), budget_(budget), parts_(conjuncts(query.condition)) {
    for (const Term part : parts_) {
      std::vector<Term> &unknowns = unknownsOf_.emplace_back();
      visit(part, [&](Term term) {
        if ((term.op() == Op::Symbol || term.op() == Op::Apply) && !term.node().open)
          unknowns.push_back(term);
        budget.spendSteps(Budget::StepsPerNode);
        return true;
      });
    }
  }

  Solution run() {
    std::vector<std::size_t> failing = failingParts();
    while (!failing.empty() && !budget_.isSpent()) {
      const std::vector<Term> &unknowns = unknownsOf_[failing[random(failing.size())]];
      if (unknowns.empty()) break;
      const Term unknown = unknowns[random(unknowns.size())];
      const Int before = values_[unknown];
      values_[unknown] = nearest(unknown.range(), nextValue(before, unknowns));
      std::vector<std::size_t> after = failingParts();
      if (after.size() <= failing.size() || random(MovesPerSetback) == 0)
        failing = std::move(after);
      else
        values_[unknown] = before;
    }
    return query_.replay([this](Term term) { return values_[term]; }, budget_);
  }

private:
  /// A fixed sequence, so that answers repeat.
  std::size_t random(std::size_t count) {
    state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
    return (state_ >> 33) % count;
  }

  Int nextValue(Int before, const std::vector<Term> &neighbours) {
    switch (random(8)) {
    case 0: return before + 1;
    case 1: return before - 1;
    case 2: return values_[neighbours[random(neighbours.size())]];
    case 3: return Int(1) << random(11);
    case 4: return random(70);
    case 5: return random(12);
    default: return random(4);
    }
  }

  std::vector<std::size_t> failingParts() {
    const Valuation valuation =
        query_.valuationFrom([this](Term term) { return values_[term]; }, query_.applications);
    std::vector<std::size_t> failing;
    for (std::size_t i = 0; i < parts_.size(); ++i)
      if (valuation(parts_[i]) != 1) failing.push_back(i);
    budget_.spendSteps(100 + (valuation.work() + query_.symbols.size()) * Budget::StepsPerNode);
    return failing;
  }

  const Query &query_;
  Budget &budget_;
  std::vector<Term> parts_;
  std::vector<std::vector<Term>> unknownsOf_;
  TermMap<Int> values_;
  std::uint64_t state_ = 1;
};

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

Solution walkToWitness(const Query &query, Budget &budget) {
  return query.nodeCount > MaxWalkedNodes ? Solution() : Walk(query, budget).run();
}

} // namespace hetcheck::symbolic
