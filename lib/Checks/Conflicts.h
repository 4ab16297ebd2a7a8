// The search for unordered accesses to the same bytes, which the two race checks share.
#pragma once

#include "Effort.h"
#include "Evidence.h"
#include "Pair.h"

namespace hetcheck {

/// `first` writes, and belongs to the pair's first work-item.
struct Conflict {
  const Launch &launch;
  Pair &pair;
  const Access &first, &second;
  /// Both accesses are made and nothing orders them; and their bytes meet.
  Term unordered, overlap;
  Effort &effort;

  /// Examines the conflict where `also` holds and no ordering is in doubt. If it exists only
  /// otherwise, it is possible, and `otherwise` says what `also` stands for.
  Evidence examine(Context &context, Term also, const std::string &otherwise,
                   Question::Bounds bounds) const;
  /// The first byte that both accesses touch, in words.
  std::string element(Context &context, const Evidence &evidence) const;
  std::string firstItem(const Evidence &evidence) const;
  std::string secondItem(const Evidence &evidence) const;
  /// Whether `first` comes before `second` in the order that one work-item would run them.
  bool firstIsEarlier(const Evidence &evidence) const;
  /// The call chains, the launch, and where a barrier would go.
  void addContext(Finding &finding, Context &context, const Evidence &evidence) const;
};

/// Calls `judge` on each pair of accesses that `isWanted` picks and algebra cannot keep apart.
void findConflicts(Context &context, const Launch &launch, Effort &effort,
                   const std::function<bool(const Access &, const Access &)> &isWanted,
                   const std::function<void(const Conflict &)> &judge);

} // namespace hetcheck
