// A condition put to the solver, and the replay that every witness has to pass.
#pragma once

#include "Numbers.h"
#include "hetcheck/Symbolic/Solver.h"

namespace hetcheck::symbolic {

/// Counts effort, in units of about a microsecond.
class Budget {
public:
  explicit Budget(std::uint64_t units) : limit_(units * StepsPerUnit) {}
  /// A step is the handling of one coefficient, or the like.
  void spendSteps(std::uint64_t steps) { steps_ += steps; }
  void spend(std::uint64_t units) { steps_ += units * StepsPerUnit; }
  bool isSpent() const { return steps_ > limit_; }
  std::uint64_t used() const { return steps_ / StepsPerUnit; }

  static constexpr std::uint64_t StepsPerNode = 6;

private:
  static constexpr std::uint64_t StepsPerUnit = 100;
  std::uint64_t limit_;
  std::uint64_t steps_ = 0;
};

/// A proposed value for a symbol or an Apply; nothing if any will do.
using Proposal = std::function<std::optional<Int>(Term)>;

struct Query {
  explicit Query(Term condition);

  /// Gives every symbol and function a value in its range, following `proposal` where it can.
  /// It is followed at the applications among `points`, which are in order of id, and it must
  /// have a value for the symbols among them, which need not be the query's.
  Valuation valuationFrom(const Proposal &proposal, std::span<const Term> points) const;
  /// Sat if the proposal makes the condition true, and otherwise Unknown.
  Solution replay(const Proposal &proposal, Budget &budget) const;

  Term condition;
  std::vector<Term> symbols;      ///< the free ones, by id
  std::vector<Term> applications; ///< by id, so that each comes after those in its arguments
  std::size_t nodeCount = 0;
};

} // namespace hetcheck::symbolic
