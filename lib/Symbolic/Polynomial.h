// A sum under construction.
#pragma once

#include "Storage.h"

#include <llvm/ADT/SmallVector.h>

namespace hetcheck::symbolic {

class Polynomial {
public:
  explicit Polynomial(Terms &terms, Int value = 0) : terms_(&terms), value_(value) {}
  explicit Polynomial(Term term) : terms_(&term.terms()) { add(term); }

  Polynomial &add(Term term, Int scale = 1);
  /// Adds the product of the two, multiplied out if that is small enough.
  Polynomial &addProduct(Term a, Term b);
  /// The range of the sum, without making a node.
  Interval range();
  std::size_t summandCount();
  Term build();

private:
  void collect();
  bool wrapLargeNumbers();
  bool rejoinDivision();
  bool tryIdentity(Term division, Term other, Int scale, bool dropsBoth);
  Int coefficientOf(Term monomial) const;

  Terms *terms_;
  Int value_ = 0;
  llvm::SmallVector<Summand, 8> summands_;
};

/// Calls `action(coefficient, monomial)` for each of summandsOf(term), without allocating.
template <typename Action> void forEachSummand(Term term, Action action) {
  if (term.op() == Op::Sum)
    for (std::size_t i = 0; i < term.operands().size(); ++i)
      action(term.coefficients()[i], term.operand(i));
  else if (!term.isConstant())
    action(Int(1), plain(term));
}

inline std::size_t summandCount(Term term) {
  return term.op() == Op::Sum ? term.operands().size() : term.isConstant() ? 0 : 1;
}
/// Of a term that is not a constant.
inline Summand firstSummand(Term term) {
  return term.op() == Op::Sum ? Summand{term.coefficients()[0], term.operand(0)}
                              : Summand{1, plain(term)};
}
inline std::size_t degreeOf(Term monomial) {
  return monomial.op() == Op::Product ? monomial.operands().size() : 1;
}
Int coefficientIn(Term term, Term monomial);
/// The greatest common divisor of the coefficients; 0 for a constant.
Int contentOf(Term term);
/// The summands of `term`, each divided by `divisor`, which must divide them, plus `value`.
Term dividedSummands(Term term, Int divisor, Int value);
/// `monomial / divisor`, which may be 1, or a null handle if a factor is missing.
Term cofactor(Term monomial, Term divisor);

} // namespace hetcheck::symbolic
