// Gives values to the sizes of one fault, as near to those wanted as the program accepts.
#pragma once

#include "hetcheck/Verdict/Fault.h"

namespace hetcheck {

class Choices {
public:
  Choices(Context &context, const Fault &fault, Term query);

  /// The sizes that the block's is not computed from, and the inputs that it is.
  const std::vector<Term> &sizes() const { return sizes_; }
  const std::vector<Term> &blockInputs() const { return blockInputs_; }

  /// Completes `given`: the block gets its plausible size, and each other size a value near
  /// `level`. Nothing if the program or the device refuses `given`.
  std::optional<Pins> complete(Pins given, Int level) const;
  /// The same, with `size` as near to `wanted` as can be.
  std::optional<Pins> with(Term size, Int wanted, Int level) const;

  /// What every choice must meet, whichever of its sizes are left to the solver.
  Term accepted() const { return accepted_; }

private:
  bool tryPin(Pins &pins, Term &limits, Term size, Int value) const;
  void pinNear(Pins &pins, Term &limits, Term size, Int wanted) const;
  void pinBlock(Pins &pins, Term &limits) const;
  void leaveRemainders(Pins &pins) const;

  Solver &solver_;
  const Fault &fault_;
  std::vector<Term> sizes_, blockInputs_, remainders_;
  std::array<Int, 3> block_{};
  /// The second also says that the code is alive.
  Term accepted_, limits_;
};

} // namespace hetcheck
