#include "CachedRung.h"
#include "Enumeration.h"
#include "Searches.h"
#include "Smt.h"
#include "Walk.h"
#include "Weakening.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace hetcheck {
using namespace symbolic;
namespace {

// The effort that each rung may spend on one query, in Budget's units.
constexpr std::uint64_t ProofBudget = 40000;
constexpr std::uint64_t WeakerBudget = 10000;
constexpr std::uint64_t PinnedBudget = 15000;
constexpr std::uint64_t EnumerationBudget = 20000;
constexpr std::uint64_t WalkBudget = 10000;
/// Beside what the size of the query adds.
constexpr std::uint64_t ShortWalkBudget = 30;

constexpr unsigned MaxPinnedGuesses = 8;
/// Unequal values, so that a size used in place of another shows, whichever of them is the larger.
/// The last row is for programs that accept only round sizes.
constexpr std::array<std::array<Int, 8>, 3> Pins{
    {{2, 3, 4, 5, 6, 7, 8, 9}, {9, 8, 7, 6, 5, 4, 3, 2}, {64, 128, 32, 256, 16, 8, 512, 4}}};

/// Leaves a sample of what algebra refutes for scripts/confirm, if the environment asks for that.
void keepRefutation(Term condition) {
  constexpr std::uint32_t OneIn = 17;
  static const char *const folder = std::getenv("HETCHECK_REFUTATIONS");
  if (!folder || condition.isConstant() || condition.id() % OneIn != 0) return;
  const std::string text = smtTextOf(condition);
  const std::string name = std::to_string(std::hash<std::string>()(text)) + ".smt2";
  std::ofstream(std::filesystem::path(folder) / name) << text;
}

/// All values if they are few, and else a walk from 0.
RungResult tryValues(const Query &query) {
  Budget forAll(EnumerationBudget);
  Budget forWalk(WalkBudget);
  TermMap<Int> zeros;
  Solution found = enumerateSymbols(query, forAll);
  if (found.answer == Answer::Unknown) found = walkToWitness(query, zeros, forWalk);
  return {std::move(found), forAll.used() + forWalk.used() + 1};
}

RungResult askSmt(const Query &query) {
  Budget budget(0);
  return {solveBySmt(query, budget), budget.used() + 1};
}

} // namespace

struct Solver::State {
  struct Result {
    Solution solution;
    bool isRefuted = false; ///< by algebra alone
    bool isFinal = false;
  };

  State(Traits sizeTraits, SolverCache *shared)
      : sizeTraits(sizeTraits), cache(shared ? *shared : ownCache), searches(sizeTraits, cache) {}

  Solution runCached(const Query &query, Rung rung, RungResult (&run)(const Query &)) {
    RungResult result = symbolic::runCached(query, rung, {}, cache, run);
    work += result.work;
    return std::move(result.solution);
  }

  Solution searchFor(const Query &query, const Strategy &strategy, std::uint64_t units) {
    Solution found = searches.run(query, strategy, units);
    if (found.answer == Answer::Sat) keepValues(query, found.witness, lastValues);
    return found;
  }

  Solution walkFromLast(const Query &query, std::uint64_t units) {
    Budget budget(units);
    Solution solution = walkToWitness(query, lastValues, budget);
    work += budget.used() + 1;
    return solution;
  }

  /// A check asks many questions that differ in one conjunct, so the last witness is seldom far
  /// from the next. Algebra takes long to find that it cannot refute a nonlinear query.
  bool hasWitnessNearLast(Term condition) {
    if (const auto known = results.find(condition);
        known != results.end() && known->second.solution.answer != Answer::Unknown)
      return known->second.solution.answer == Answer::Sat;
    const auto [entry, isNew] = walked.try_emplace(condition);
    if (isNew) {
      const Query query(condition);
      entry->second =
          walkFromLast(query, ShortWalkBudget + 2 * query.nodeCount).answer == Answer::Sat;
    }
    return entry->second;
  }

  Result &afterAlgebra(Term condition) {
    const auto [entry, isNew] = results.try_emplace(condition);
    Result &result = entry->second;
    if (isNew) {
      const auto isRefuted = [&](Term weaker) {
        return weaker && searchFor(Query(weaker), Proof, WeakerBudget).answer == Answer::Unsat;
      };
      result.solution = isRefuted(withPlainDigits(condition, sizeTraits))
                            ? Solution{Answer::Unsat}
                            : searchFor(Query(condition), Proof, ProofBudget);
      if (result.solution.answer == Answer::Unknown &&
          isRefuted(withPlainSizes(condition, sizeTraits)))
        result.solution = {Answer::Unsat};
      result.isRefuted = result.solution.answer == Answer::Unsat;
      result.isFinal = result.solution.answer != Answer::Unknown;
      if (result.isRefuted) keepRefutation(condition);
    }
    return result;
  }

  Solution climb(const Query &query) {
    for (const auto &pins : Pins)
      if (Solution found = searchFor(query, {pins, MaxPinnedGuesses}, PinnedBudget);
          found.answer != Answer::Unknown)
        return found;
    Solution found = runCached(query, Rung::Trials, tryValues);
    if (found.answer == Answer::Unknown) found = walkFromLast(query, WalkBudget);
    return found.answer == Answer::Unknown ? runCached(query, Rung::Smt, askSmt) : std::move(found);
  }

  Traits sizeTraits;
  SolverCache ownCache;
  SolverCache &cache;
  Searches searches;
  TermMap<Result> results;
  /// Whether the walk from `lastValues` found a witness.
  TermMap<bool> walked;
  /// What each unknown was in the last witness that had it.
  TermMap<Int> lastValues;
  std::uint64_t work = 0;
};

Solver::Solver(Terms &, Traits sizeTraits, SolverCache *cache)
    : state_(std::make_unique<State>(sizeTraits, cache)) {}
Solver::~Solver() = default;

bool Solver::refutes(Term condition) {
  condition = truth(condition);
  return !state_->hasWitnessNearLast(condition) && state_->afterAlgebra(condition).isRefuted;
}

Answer Solver::decide(Term condition) {
  return state_->hasWitnessNearLast(truth(condition)) ? Answer::Sat : solve(condition).answer;
}

Solution Solver::solve(Term condition) {
  condition = truth(condition);
  State::Result &result = state_->afterAlgebra(condition);
  if (!std::exchange(result.isFinal, true)) result.solution = state_->climb(Query(condition));
  return result.solution;
}

std::uint64_t Solver::work() const { return state_->work + state_->searches.work(); }

} // namespace hetcheck
