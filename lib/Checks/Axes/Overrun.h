// Decides whether an index leaves its bounds, and whether that is certain.
#pragma once

#include "Evidence.h"

namespace hetcheck::axes {

/// `length` units from `first` must lie within [0, `limit`).
struct Reach {
  Term first, length, limit;
};

/// Whether intervals or algebra show that the reach keeps its bounds where `condition` holds.
bool staysInside(Context &context, const Reach &reach, Term condition);
Term leaves(const Reach &reach);

struct Overrun {
  Term fault;
  /// When the work-item gets there; 1 for a fault of the host.
  Term guard;
  Term hostGuard;
  const HostRun *run = nullptr;
  /// Null for a fault of the host.
  const Launch *launch = nullptr;
};

/// An overrun is certain if it rests on no data and no lost value, and either the program's own
/// sizes give it, or equal free sizes do and making any of them small or large does not help.
/// Unlike a race, it need not befall the same work-item each time.
Evidence examine(Context &context, const Overrun &overrun);

} // namespace hetcheck::axes
