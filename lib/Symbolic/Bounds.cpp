// Outer bounds of a term under a condition, by elimination.
#include "hetcheck/Symbolic/Term.h"

#include <algorithm>

namespace hetcheck {
namespace {

/// Eliminations tried for one bound. A three-dimensional index with guards needs about ten.
constexpr unsigned MaxSteps = 32;

/// Adding a multiple of something non-negative to a term can only raise it, and may cancel the
/// summand that reaches furthest.
class Elimination {
public:
  explicit Elimination(Term condition) {
    for (const Term part : conjuncts(condition)) {
      if (part.op() == Op::NonNegative) facts_.push_back(part.operand(0));
      if (part.op() == Op::IsZero) facts_.insert(facts_.end(), {part.operand(0), -part.operand(0)});
    }
  }

  Int highest(Term term) {
    steps_ = 0;
    return search(term, {});
  }

private:
  Int search(Term term, std::vector<Term> used) {
    Int best = term.range().high;
    std::vector<Summand> summands = summandsOf(term);
    std::ranges::sort(summands, std::greater(), [](const Summand &summand) {
      const Interval range = (summand.monomial * summand.coefficient).range();
      return range.high - range.low;
    });
    for (const Summand &summand : summands) {
      bool isEliminated = false;
      for (const Term fact : facts_) {
        const Int own = coefficientOf(fact, summand.monomial);
        if (own == 0 || (own > 0) == (summand.coefficient > 0) || summand.coefficient % own != 0 ||
            std::ranges::find(used, fact) != used.end())
          continue;
        if (++steps_ > MaxSteps) return best;
        used.push_back(fact);
        best = std::min(best, search(term + fact * (-summand.coefficient / own), used));
        used.pop_back();
        isEliminated = true;
      }
      if (isEliminated) break;
    }
    return best;
  }

  /// Each is at least 0.
  std::vector<Term> facts_;
  unsigned steps_ = 0;
};

} // namespace

Int coefficientOf(Term sum, Term monomial) {
  for (const Summand &summand : summandsOf(sum))
    if (summand.monomial == monomial) return summand.coefficient;
  return 0;
}

Interval boundsOf(Term term, Term condition) {
  if (term.isConstant()) return term.range();
  Elimination elimination(condition);
  return {-elimination.highest(-term), elimination.highest(term)};
}

} // namespace hetcheck
