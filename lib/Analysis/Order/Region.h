// Writes a set of pairs of points as a condition on their coordinates.
#pragma once

#include "hetcheck/Symbolic/Term.h"

namespace hetcheck::order {

struct Points {
  /// What each coordinate is. The same index of the two sides has the same meaning if `kinds`
  /// agree.
  std::vector<Term> terms;
  /// Coordinates of one kind are also bounded by their difference. Bounds on the later kinds are
  /// the first to be left out.
  std::vector<unsigned> kinds;
  /// Those of the first point, then of the second, and so on.
  std::vector<int> values;
  std::uint32_t count = 0;
};

struct PointPair {
  std::uint32_t first, second;
};

/// A few boxes, each as wide as the unwanted pairs allow. If no few fit exactly, the condition
/// holds for some unwanted pairs if `mayExceed`, and otherwise fails for some wanted ones.
Term regionOf(Terms &terms, const Points &first, const Points &second,
              std::vector<PointPair> wanted, const std::vector<PointPair> &unwanted,
              bool mayExceed);

} // namespace hetcheck::order
