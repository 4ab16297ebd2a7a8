// What is true of the atoms that the linear system takes as unknowns.
#pragma once

#include "Query.h"

namespace hetcheck::symbolic {

inline Term implication(Term premise, Term conclusion) {
  return either(negation(premise), conclusion);
}

/// Of a bit operation or a power of two.
std::vector<Term> bitLemmas(Term atom);
/// Of two distinct atoms with the same bit operation.
std::vector<Term> bitLemmas(Term first, Term second);

/// Lemmas of Iterate and Trips.
class Recurrences {
public:
  using Refuter = std::function<bool(Term)>;
  explicit Recurrences(Refuter refutes) : refutes_(std::move(refutes)) {}

  /// `term` with its bound symbols renamed so that loops which differ only in those are one term.
  Term canonical(Term term);

  std::vector<Term> lemmas(Term loop);
  /// Of two distinct loops of the same kind.
  std::vector<Term> lemmas(Term first, Term second);
  /// Whether the loop of a Trips goes on at `step`.
  Term continuesAt(Term trips, Term step);
  /// The value of an Iterate after `count` steps, or a null handle if that is too large.
  Term unfolded(Term loop, Int count);
  /// What holds of an Iterate whose count is at least that at which it has `value`.
  Term isPast(Term loop, Term value);

private:
  /// Which way an Iterate moves: 1, -1, or 0 if that is not known.
  struct Trend {
    int direction = 0;
    bool needsNonNegativeStart = false;
  };
  Trend trendOf(Term loop);
  Term renamed(Term loop);
  Term after(Term loop, Term value, Term step);

  Refuter refutes_;
  Rewritten canonical_;
  std::map<std::array<Int, 4>, Term> boundNames_;
  std::map<std::array<Int, 4>, Trend> trends_;
};

} // namespace hetcheck::symbolic
