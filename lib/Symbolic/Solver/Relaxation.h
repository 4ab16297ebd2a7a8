// A branch's facts as a linear system, in which each monomial is an unknown of its own.
#pragma once

#include "Branch.h"

#include <unordered_set>

namespace hetcheck::symbolic {

using TermSet = std::unordered_set<Term, TermHash>;

/// A solution of the linear system. Its monomials need not agree with their operands.
class Model {
public:
  Model(std::vector<Term> columns, std::vector<Int> point, const Query &query);

  /// The monomials of the system, by id.
  const std::vector<Term> &columns() const { return columns_; }
  /// What the model's symbols and function results really give.
  const Valuation &valuation() const { return valuation_; }

  /// Takes monomials from the system where it has them, and otherwise computes them.
  Int operator()(Term term) const;
  bool satisfies(Term condition, int depth = 0) const;
  /// Whether a column has the value that it really would.
  bool isTrueTo(Term column) const { return valuation_(column) == find(column); }

private:
  std::optional<Int> find(Term monomial) const;

  std::vector<Term> columns_;
  std::vector<Int> point_;
  Valuation valuation_;
};

struct Relaxed {
  std::optional<Model> model;
  Reasons reasons = 0; ///< why there is none
};

/// Bounds as wide as a whole integer type seldom matter and slow elimination down, so they count
/// only for the monomials in `farBounded`, which gains those that are found to need them.
Relaxed relax(const Branch &branch, const Query &query, TermSet &farBounded, Budget &budget);

} // namespace hetcheck::symbolic
