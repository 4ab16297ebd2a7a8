#include "Guessing.h"
#include "Search.h"
#include "Smt.h"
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
constexpr std::uint64_t SideProofBudget = 3000;
constexpr std::uint64_t PinnedBudget = 15000;
constexpr std::uint64_t GuessingBudget = 20000;

constexpr Strategy Proof{.maxGuesses = 4};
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
  const std::string text = Smt::textOf(condition);
  const std::string name = std::to_string(std::hash<std::string>()(text)) + ".smt2";
  std::ofstream(std::filesystem::path(folder) / name) << text;
}

} // namespace

struct Solver::State {
  struct Result {
    Solution solution;
    bool isRefuted = false; ///< by algebra alone
    bool isFinal = false;
  };

  explicit State(Traits sizeTraits)
      : sizeTraits(sizeTraits), splitter(sizeTraits, [this](Term condition) {
          return searchFor(Query(condition), Proof, SideProofBudget).answer == Answer::Unsat;
        }) {}

  template <typename Rung> Solution run(std::uint64_t units, Rung rung) {
    Budget budget(units);
    Solution solution = rung(budget);
    work += budget.used() + 1;
    return solution;
  }

  Solution searchFor(const Query &query, const Strategy &strategy, std::uint64_t units) {
    return run(units, [&](Budget &budget) { return search(query, splitter, strategy, budget); });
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
    for (const auto guess : {enumerateSymbols, walkToWitness})
      if (Solution found =
              run(GuessingBudget, [&](Budget &budget) { return guess(query, budget); });
          found.answer != Answer::Unknown)
        return found;
    return run(0, [&](Budget &budget) { return smt.solve(query, budget); });
  }

  Traits sizeTraits;
  Splitter splitter;
  Smt smt;
  TermMap<Result> results;
  std::uint64_t work = 0;
};

Solver::Solver(Terms &, Traits sizeTraits) : state_(std::make_unique<State>(sizeTraits)) {}
Solver::~Solver() = default;

bool Solver::refutes(Term condition) { return state_->afterAlgebra(truth(condition)).isRefuted; }

Solution Solver::solve(Term condition) {
  condition = truth(condition);
  State::Result &result = state_->afterAlgebra(condition);
  if (!std::exchange(result.isFinal, true)) result.solution = state_->climb(Query(condition));
  return result.solution;
}

std::uint64_t Solver::work() const { return state_->work; }

} // namespace hetcheck
