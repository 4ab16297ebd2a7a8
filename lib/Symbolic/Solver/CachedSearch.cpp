#include "CachedSearch.h"

#include "QueryShape.h"
#include "Search.h"

#include <cstring>

namespace hetcheck::symbolic {
namespace {

constexpr std::uint64_t SideProofBudget = 3000;
/// Beside what the size of the query adds. A copy and its lookup cost about as much.
constexpr std::uint64_t ShortBudget = 200;

} // namespace

CachedSearch::CachedSearch(Traits sizeTraits, SolverCache &cache)
    : sizeTraits_(sizeTraits), cache_(cache), splitter_(sizeTraits, [this](Term condition) {
        return run(Query(condition), Proof, SideProofBudget).answer == Answer::Unsat;
      }) {}

Solution CachedSearch::runInPlace(const Query &query, const Strategy &strategy, Budget &budget) {
  Solution solution = search(query, splitter_, strategy, budget);
  work_ += budget.used() + 1;
  return solution;
}

std::vector<Int> CachedSearch::runOnCopy(const QueryShape &shape, const Strategy &strategy,
                                         std::uint64_t units) const {
  Terms terms;
  const Term copy = shape.copyInto(terms);
  CachedSearch fresh(sizeTraits_, cache_);
  Budget budget(units);
  const Solution solution = fresh.runInPlace(Query(copy), strategy, budget);
  std::vector<Int> result;
  if (solution.answer == Answer::Sat) result = QueryShape(copy).valuesOf(solution.witness);
  result.insert(result.begin(), {Int(solution.answer), fresh.work()});
  return result;
}

Solution CachedSearch::run(const Query &query, const Strategy &strategy, std::uint64_t units) {
  Budget budget(std::min(units, ShortBudget + query.nodeCount / 2));
  if (Solution quick = runInPlace(query, strategy, budget);
      quick.answer != Answer::Unknown || !budget.isSpent())
    return quick;

  const QueryShape shape(query.condition);
  std::vector<Int> settings{sizeTraits_, units, strategy.maxGuesses};
  settings.insert(settings.end(), strategy.pins.begin(), strategy.pins.end());
  const SolverCache::Key key = shape.key(settings);
  const std::string *bytes = cache_.find(key);
  if (!bytes) {
    const std::vector<Int> made = runOnCopy(shape, strategy, units);
    bytes =
        &cache_.add(key, {reinterpret_cast<const char *>(made.data()), made.size() * sizeof(Int)});
  }
  std::vector<Int> result(bytes->size() / sizeof(Int));
  std::memcpy(result.data(), bytes->data(), bytes->size());
  work_ += result[1];
  if (Answer(result[0]) != Answer::Sat) return {Answer(result[0])};
  Valuation witness = shape.witnessFrom(std::span(result).subspan(2));
  return witness(query.condition) == 1 ? Solution{Answer::Sat, std::move(witness)} : Solution{};
}

} // namespace hetcheck::symbolic
