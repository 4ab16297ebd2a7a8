// Splits that tell the linear system about division by a term that is not a constant.
#pragma once

#include "Relaxation.h"

namespace hetcheck::symbolic {

inline bool isSymbolicDivision(Term term) {
  return (term.op() == Op::Div || term.op() == Op::Mod) && !term.operand(1).isConstant();
}

class Divisions {
public:
  /// a = b * quotient + remainder, with the remainder between 0 and b.
  std::optional<Split> define(const Branch &branch, const Model &model);

private:
  std::optional<Split> splitOnSignOfSymbol(const Branch &branch, Term divisor);

  /// A symbol's stand-in where it is positive. Builders simplify far more by that one's range.
  TermMap<Term> positive_;
};

/// Drops a quotient whose dividend is known to be less than its divisor.
std::optional<Split> dropASmallQuotient(const Branch &branch, const Model &model);

/// The definition of a nested division, times what its dividend is multiplied by elsewhere.
std::optional<Split> multiplyAnEquation(const Branch &branch, const Model &model);

} // namespace hetcheck::symbolic
