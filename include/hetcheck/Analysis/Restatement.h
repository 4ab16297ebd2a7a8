// Says in the kernel's own terms where two of its accesses meet, without the host's formulas.
//
// The sizes and arguments that the host computes become plain numbers, ids become positions, and a
// flat index becomes its digits. Whatever keeps the accesses apart there does so in the launch too.
//   pool<<<min(blocks(n), 4096), 256>>>(out, n, (height + 2 * pad - window) / stride + 1);
//   for (int i = first; i < n; i += step) out[(i / rows) * pitch + i % rows] = value;
#pragma once

#include "hetcheck/Analysis/Conflicts.h"

namespace hetcheck {

class Restatement {
public:
  Restatement(Context &context, const Launch &launch);

  /// The launch with plain numbers for its sizes and arguments. Its accesses are as they were.
  const Launch &launch() const { return plain_; }
  /// Between the terms of the launch that was given, and those of this one.
  Term toPlain(Term term);
  Term toGiven(Term term) const { return substitute(term, given_); }

  struct Meeting {
    Term reached;
    Overlap overlap;
    /// The sizes that were taken to be positive since they divide, as the given launch has them.
    std::vector<Term> divisors;
  };
  /// For accesses to memory that all groups share. Nothing if barriers or clusters may matter.
  std::optional<Meeting> of(const Conflict &conflict);

private:
  void makePlain(Term value);
  void makeDivisorsPositive(Term offset);
  void replace(Term from, Term to);

  Context &context_;
  Launch plain_;
  /// To be applied in order.
  std::vector<Substitution> steps_;
  TermMap<Term> given_;
  /// Those of the new symbols that are taken to be positive.
  std::vector<Term> divisors_;
};

} // namespace hetcheck
