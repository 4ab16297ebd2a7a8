// Tells from a kernel's structure alone which accesses a barrier of the group keeps apart. This
// serves where the counts of barriers depend on data, and are too hard for the solver.
#pragma once

#include "hetcheck/Analysis/Context.h"

#include <algorithm>

namespace hetcheck {

/// Takes the barriers to be reached by the whole group, which `divergent-barrier` checks.
class Phases {
public:
  Phases(const Context &context, const Launch &launch) : context_(context), launch_(launch) {}

  /// How two accesses to one object can lie, in their common loops, with no barrier between.
  struct Meeting {
    /// How many loops, outermost first, cannot have the one in an earlier iteration than the other.
    std::size_t firstNotEarlier = 0, secondNotEarlier = 0;
    std::size_t common = 0;
    /// Whether they can meet in the same iteration of all.
    bool inOneIteration = true;

    std::size_t loopsInStep() const { return std::min(firstNotEarlier, secondNotEarlier); }
    bool isPossible() const { return inOneIteration || loopsInStep() < common; }
  };
  Meeting meetingOf(const Access &first, const Access &second);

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
