// The fault of an index that leaves its bounds.
#pragma once

#include "CheckContext.h"

namespace hetcheck::axes {

/// `length` units from `first` must lie within [0, `limit`).
struct Reach {
  Term first, length, limit;
};

/// Whether intervals or algebra show that the reach keeps its bounds where `condition` holds.
bool staysInside(CheckContext &context, const Reach &reach, Term condition);
Term leaves(const Reach &reach);

struct Overrun {
  Term fault;
  /// When the work-item gets there; 1 for a fault of the host.
  Term guard;
  Term hostGuard;
  const HostRun *run = nullptr;
  /// Null for a fault of the host.
  const Launch *launch = nullptr;
  /// When the pointer leads into this object; null if it always does.
  Term isTarget;
  /// When another round of an unrolled loop runs the same code; null if none does.
  Term otherRounds;
  /// What `fault` says, if it is about one range of an array.
  std::optional<Reach> reach;
};

/// It is looked for at ordinary inputs only, since no proof depends on it.
Ruling examine(CheckContext &context, const Overrun &overrun);

} // namespace hetcheck::axes
