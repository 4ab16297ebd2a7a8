// The values of a launch's inputs for which its skeleton is run.
#pragma once

#include "Skeleton.h"
#include "hetcheck/Symbolic/Valuation.h"

namespace hetcheck::order {

using Triple = std::array<Int, 3>;

struct Case {
  /// Has the inputs; the ids are set as they are needed.
  Valuation values;
  std::vector<std::pair<Term, Int>> inputs;
  Triple blockSize{};
  /// The groups that run together: the first one's ids, and how many they are along each axis.
  Triple origin{}, span{};
  /// It lies outside the bounds, so a proof does not need it.
  bool isExtra = false;

  Int groups() const { return span[0] * span[1] * span[2]; }
  Int items() const { return blockSize[0] * blockSize[1] * blockSize[2]; }
  /// Both take a linear index.
  void setGroup(const Launch &launch, Int group);
  void setItem(const Launch &launch, Int item);
};

/// Splits a linear index, x fastest.
Triple coordinatesOf(Int index, const Triple &sizes);

struct Cases {
  std::vector<Case> all;
  /// Each run of the launch is like one of them if every such term is at most its number.
  std::vector<std::pair<Term, Int>> bounds;
  /// Or else, if each of these loops has at most `rounds`.
  std::vector<const Loop *> boundedLoops;
  Int rounds = 0;
  /// The sizes of a group that nothing fixes, with the values that they were given.
  std::vector<std::pair<Term, Int>> guesses;
};

Cases casesOf(Context &context, const Skeleton &skeleton);

} // namespace hetcheck::order
