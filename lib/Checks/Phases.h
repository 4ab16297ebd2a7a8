// Tells from a kernel's structure alone which accesses a barrier of the group keeps apart. This
// serves where the counts of barriers depend on data, and are too hard for the solver.
#pragma once

#include "Context.h"

namespace hetcheck {

/// Takes the barriers to be reached by the whole group, which `divergent-barrier` checks.
class Phases {
public:
  Phases(const Context &context, const Launch &launch) : context_(context), launch_(launch) {}

  /// Nothing if a barrier always lies between the two, which are to one object. Otherwise, how many
  /// of their common loops, outermost first, must be in the same iteration for none to lie between.
  std::optional<std::size_t> loopsInStep(const Access &a, const Access &b);

private:
  /// The nearest barriers that a work-item passes whenever it makes an access; null for none.
  struct Bracket {
    const Barrier *before = nullptr, *after = nullptr;
  };
  const Bracket &bracketOf(const Access &access);

  const Context &context_;
  const Launch &launch_;
  std::map<const Access *, Bracket> brackets_;
};

} // namespace hetcheck
