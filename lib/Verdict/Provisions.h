// The inputs that a program provides for, by rounding up, capping or clamping. They are meant to
// occur, so that they may not is no excuse.
#pragma once

#include "hetcheck/Verdict/Fault.h"

namespace hetcheck {

/// One condition for each size that the launch's grid is rounded up from: it leaves a remainder.
///   fill<<<(n + 255) / 256, 256>>>(out, n);      // `n` is not meant to be a multiple of 256
std::vector<Term> remaindersOf(const Launch *launch);

/// A loop that strides by the launch, and whose counter places a fault.
struct StridedLoop {
  Term counter;
  /// The conditions on the inputs for no work-item to come round, and for none to do so twice.
  Term hasOneRound, hasAtMostTwo;
  /// Whether the host caps the grid that it strides by.
  bool isCapped = false;
};
std::vector<StridedLoop> stridedLoopsOf(Context &context, const Fault &fault);

/// A cap or a clamp.
struct Provision {
  Term takesEffect;
  std::string_view remark;
  /// The iterations to look at.
  Pins rounds;
};
/// The one without whose effect there is no `fault`, if any.
std::optional<Provision> provisionBehind(Context &context, const Fault &fault);

} // namespace hetcheck
