#include "Searches.h"

#include "CachedRung.h"
#include "Search.h"

namespace hetcheck::symbolic {
namespace {

constexpr std::uint64_t SideProofBudget = 3000;
/// Beside what the size of the query adds. A copy and its lookup cost about as much.
constexpr std::uint64_t ShortBudget = 200;

} // namespace

Searches::Searches(Traits sizeTraits, SolverCache &cache)
    : sizeTraits_(sizeTraits), cache_(cache), splitter_(sizeTraits, [this](Term condition) {
        return run(Query(condition), Proof, SideProofBudget).answer == Answer::Unsat;
      }) {}

Solution Searches::runInPlace(const Query &query, const Strategy &strategy, Budget &budget) {
  Solution solution = search(query, splitter_, strategy, budget);
  work_ += budget.used() + 1;
  return solution;
}

Solution Searches::run(const Query &query, const Strategy &strategy, std::uint64_t units) {
  Budget budget(std::min(units, ShortBudget + query.nodeCount / 2));
  if (Solution quick = runInPlace(query, strategy, budget);
      quick.answer != Answer::Unknown || !budget.isSpent())
    return quick;

  std::vector<Int> settings{sizeTraits_, units, strategy.maxGuesses};
  settings.insert(settings.end(), strategy.pins.begin(), strategy.pins.end());
  RungResult result =
      runCached(query, Rung::Search, std::move(settings), cache_, [&](const Query &copy) {
        Searches fresh(sizeTraits_, cache_);
        Budget whole(units);
        return RungResult{fresh.runInPlace(copy, strategy, whole), fresh.work()};
      });
  work_ += result.work;
  return std::move(result.solution);
}

} // namespace hetcheck::symbolic
