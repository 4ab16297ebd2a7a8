#include "Search.h"

#include "Storage.h"

namespace hetcheck::symbolic {
namespace {

constexpr unsigned MaxDepth = 250;
/// Splits at this depth and below share the last bit of Reasons.
constexpr unsigned LastReason = 63;

class Search {
public:
  Search(const Query &query, Splitter &splitter, const Strategy &strategy, Budget &budget)
      : query_(query), splitter_(splitter), strategy_(strategy), budget_(budget) {}

  Solution run() {
    Branch root(budget_);
    root.assume({{splitter_.canonical(query_.condition)}}, 0);
    if (refute(root, 0)) solution_.answer = Answer::Unsat;
    return std::move(solution_);
  }

private:
  /// What the refutation of `branch` rests on, or nothing if there is none.
  std::optional<Reasons> refute(Branch &branch, unsigned depth) {
    if (branch.refutation()) return branch.refutation();
    if (depth == MaxDepth || budget_.isSpent()) return std::nullopt;
    const Relaxed relaxed = relax(branch, query_, farBounded_, budget_);
    if (!relaxed.model) return relaxed.reasons;
    const Model &model = *relaxed.model;
    const std::uint32_t &nodeCount = query_.condition.terms().storage().nodeCount;
    const std::uint32_t nodesBefore = nodeCount;
    std::optional<Split> split;
    if (model.valuation()(query_.condition) == 1)
      solution_ = {Answer::Sat, model.valuation()};
    else
      split = splitter_.choose(branch, model, strategy_);
    const std::size_t columns = model.columns().size();
    budget_.spendSteps(model.valuation().work() * Budget::StepsPerNode + columns * (columns + 20));
    budget_.spend(nodeCount - nodesBefore + (split ? 5 : 0));
    return split ? refuteCases(branch, *split, depth) : std::nullopt;
  }

  std::optional<Reasons> refuteCases(Branch &branch, const Split &split, unsigned depth) {
    const Reasons own = Reasons(1) << std::min(depth, LastReason);
    Reasons all = branch.note(split);
    bool isRefuted = true;
    for (const Case &next : split.cases) {
      Branch narrower = branch;
      narrower.assume(next, own);
      const std::optional<Reasons> reasons = refute(narrower, depth + 1);
      // A refutation that does not rest on this split holds for all its cases.
      if (reasons && (*reasons & own) == 0) return reasons;
      isRefuted &= reasons.has_value();
      if (!isRefuted && (solution_.answer == Answer::Sat || strategy_.pins.empty())) break;
      all |= reasons.value_or(0);
    }
    if (!isRefuted) return std::nullopt;
    return depth > LastReason ? all | own : all & ~own;
  }

  const Query &query_;
  Splitter &splitter_;
  const Strategy &strategy_;
  Budget &budget_;
  TermSet farBounded_;
  Solution solution_;
};

} // namespace

Solution search(const Query &query, Splitter &splitter, const Strategy &strategy, Budget &budget) {
  budget.spendSteps(20 * query.nodeCount);
  return Search(query, splitter, strategy, budget).run();
}

} // namespace hetcheck::symbolic
