// What an edit has done to the results of the analysis.
#pragma once

#include "Trials.h"

namespace hetcheck {

/// A fault by its check and the lines of its halves before any edit, whichever comes first.
struct FaultKey {
  std::string check;
  Place first, second;
  /// Without a column.
  Place kernel;

  FaultKey(const Finding &finding, const Draft &draft);
  bool operator<(const FaultKey &other) const {
    return std::tie(check, first, second) < std::tie(other.check, other.first, other.second);
  }
};

struct Comparison {
  /// The faults that were to be mended and are still there, and the findings that are new. Each has
  /// the position of its result in the trial.
  std::vector<std::pair<std::size_t, const Finding *>> left, added;
  /// What else speaks against the edit, as a clause; empty if nothing does.
  std::string objection;
  /// It does not compile, or is seen to leave the fault in another form.
  bool isUseless = false;
  /// Why it is not known whether the fault is gone, if it is not.
  std::string doubt;

  bool isMended() const {
    return left.empty() && added.empty() && objection.empty() && doubt.empty();
  }
  /// For one that is not mended.
  std::string reason(const Draft &draft) const;
};

/// The trials are of the same plans.
Comparison compare(const Trial &before, const Trial &after, const std::set<FaultKey> &faults);

} // namespace hetcheck
