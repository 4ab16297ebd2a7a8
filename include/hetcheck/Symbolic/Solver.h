// The solver ladder: algebra, then searches for a witness, then Z3. Work is counted, never
// timed, so answers do not depend on the machine.
#pragma once

#include "hetcheck/Symbolic/Valuation.h"

namespace hetcheck {

class SolverCache;

enum class Answer : std::uint8_t { Unsat, Sat, Unknown };

struct Solution {
  Answer answer = Answer::Unknown;
  /// For Sat: gives every symbol of the query a value in its range, as near zero as was easy, and
  /// has been replayed to make the query true.
  Valuation witness;
};

class Solver {
public:
  /// Symbols with any of `sizeTraits` are the ones to pin in a search for a witness. A `cache` must
  /// outlive the solver.
  Solver(Terms &terms, Traits sizeTraits, SolverCache *cache = nullptr);
  ~Solver();

  /// Algebra alone: true only if `condition` cannot hold. Fast, and never starts Z3.
  bool refutes(Term condition);
  /// The whole ladder. Symbols and function results keep to their declared ranges.
  Solution solve(Term condition);
  /// The same without a witness, which is quicker since any will do.
  Answer decide(Term condition);

  /// Grows with the effort spent, by about a million a second, so that callers can set budgets.
  std::uint64_t work() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace hetcheck
