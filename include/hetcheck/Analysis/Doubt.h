// Why a fault that the model has may not be one of the program.
#pragma once

#include <cstdint>
#include <string_view>

namespace hetcheck {

/// Of several, `std::max` gives the one to name.
enum class Doubt : std::uint8_t {
  None,
  // The fault needs particular values.
  Inputs,
  BlockSize,
  WideWarps,
  SecondSplit,
  ElementType,
  Data,
  Lost,
  JointTests,
  OnePointer,
  OneRun,
  UnseenLaunch,
  // Something that the model does not count may give the order.
  Returned,
  WarpOrder,
  Lockstep,
  Waits,
  Polling,
  Fence,
  MayWait,
  Unfollowed,
  // It may not matter.
  SameValue,
  Unchanged,
  StaleValue,
  Flag,
  Unused,
  OldValues,
  OneMemory,
};

/// What makes it a fault all the same, to follow "if".
std::string_view conditionOf(Doubt doubt);

/// The opposite, for the doubts that are a matter of opinion or of the device, and that a proof may
/// therefore rest on. Empty for the others.
std::string_view toleranceOf(Doubt doubt);

} // namespace hetcheck
