// The search for unordered accesses to the same bytes, which the two race checks share.
#pragma once

#include "hetcheck/Analysis/Pair.h"

namespace hetcheck {

/// Two runs of bytes. They meet if `distance`, from the second's start to the first's, lies
/// strictly between `-firstSize` and `secondSize`.
struct Overlap {
  Term distance, firstSize, secondSize;

  Term holds() const { return both(lt(distance, secondSize), lt(-firstSize, distance)); }
};

/// `first` writes, and belongs to the pair's first work-item.
struct Conflict {
  const Launch &launch;
  Pair &pair;
  const Access &first, &second;
  /// Both accesses are made, and nothing orders them.
  Term unordered;
  Overlap overlap;
};

/// A place, and the one in the kernel's own body that leads to it. These tell the uses of a helper
/// apart, but not the instances of a template.
using Use = std::pair<Place, Place>;
Use useOf(const Site *site);

/// What has been spent on one kernel's conflicts that stayed open. It keeps a hard kernel from
/// costing its time again in every launch and every unrolled copy.
struct Effort {
  std::uint64_t wasted = 0;
  /// A conflict was settled only once it was restated, so the others are tried that way first.
  bool needsRestating = false;
  std::map<std::pair<Use, Use>, unsigned> attempts;
};

struct ConflictHandler {
  std::function<bool(const Access &, const Access &)> isWanted;
  /// Whether what has been decided so far covers accesses that are unordered under a condition.
  std::function<bool(Term, const Overlap &)> isCovered;
  /// A cheaper way to decide, which is offered each conflict before algebra is. Nothing is known
  /// yet of its order.
  std::function<bool(const Conflict &)> decideEarly;
  /// False if the conflict stays open.
  std::function<bool(const Conflict &)> decide;
};

/// Hands over each wanted pair of accesses that algebra cannot keep apart. False if a limit left
/// some out.
bool findConflicts(Context &context, const Launch &launch, Effort &effort,
                   const ConflictHandler &handler);

} // namespace hetcheck
