// What the builders of conditions share. A condition and its negation are made together, so
// negating is one step and a complement is found by comparing pointers.
#pragma once

#include "Polynomial.h"

namespace hetcheck::symbolic {

inline bool isCondition(Term term) { return term.op() >= Op::IsZero && term.op() <= Op::Or; }
inline bool isComparison(Term term) { return term.node().subject != nullptr; }
/// The negation of a term for which isCondition() holds.
inline Term opposite(Term condition) { return Term(condition.node().partner); }

/// What a comparison says: `subject` lies in `values`, or, if `excluded`, is not its one value.
struct Bound {
  Term subject;
  Interval values;
  bool excluded = false;
};
Bound boundOf(Term comparison);

Term isZero(Term term);
Term nonNegative(Term term);
Term anyOf(Terms &terms, std::span<const Term> conditions);
/// The And `all`, with `parts` in the places of its operands.
Term replaceConjuncts(Term all, std::span<const Term> parts);

/// The operands of `term` if it is an `op`, or else the term itself, which must outlive the result.
inline std::span<const Term> partsOf(const Term &term, Op op) {
  return term.op() == op ? term.operands() : std::span(&term, 1);
}

/// Whether `facts`, which hold together, plainly imply `condition`. None of them is a constant.
bool implies(std::span<const Term> facts, Term condition);
inline bool implies(Term fact, Term condition) {
  return implies(partsOf(fact, Op::And), condition);
}

} // namespace hetcheck::symbolic
