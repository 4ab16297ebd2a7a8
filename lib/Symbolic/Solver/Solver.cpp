#include "Smt.h"

namespace hetcheck {
using namespace symbolic;

struct Solver::State {
  Smt smt;
  TermMap<Solution> solved;
  std::uint64_t work = 0;
};

Solver::Solver(Terms &, Traits) : state_(std::make_unique<State>()) {}
Solver::~Solver() = default;

bool Solver::refutes(Term condition) { return truth(condition).is(0); }

Solution Solver::solve(Term condition) {
  condition = truth(condition);
  if (condition.isConstant()) return {condition.is(0) ? Answer::Unsat : Answer::Sat};
  const auto [entry, isNew] = state_->solved.try_emplace(condition);
  if (isNew) {
    Budget budget(0);
    entry->second = state_->smt.solve(Query(condition), budget);
    state_->work += budget.used();
  }
  return entry->second;
}

std::uint64_t Solver::work() const { return state_->work; }

} // namespace hetcheck
