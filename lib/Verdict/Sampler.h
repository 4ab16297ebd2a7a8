// Stands in for "whatever the sizes are": tries a fault at ordinary, small, large and odd values of
// its sizes, and at each shape of a launch that nothing fixes.
#pragma once

#include "Names.h"
#include "hetcheck/Verdict/Fault.h"

namespace hetcheck {

struct Sampling {
  /// The first choice that has the fault, and a solution there. Unsat if none has.
  Solution solution;
  Pins pins;
  /// A choice that leaves the code alive without the fault, as a clause to follow "unless"; or why
  /// it is not known that there is none. Empty if every choice has the fault.
  std::string excuse;
  bool isOpen = false;
};

/// `query` says that the fault happens; it and `fault` have the program's own inputs in place.
Sampling sampleEveryChoice(Context &context, const Fault &fault, Term query, const Names &names);

/// Only the first, most ordinary choice.
Sampling sampleOrdinaryChoice(Context &context, const Fault &fault, const Names &names);

} // namespace hetcheck
