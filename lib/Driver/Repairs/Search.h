// Looks for edits that mend one fault and harm nothing.
#pragma once

#include "Trials.h"

namespace hetcheck {

struct SearchLimits {
  /// How many sources may read the files of a repair.
  std::size_t readers = 0;
  /// What is left for trials, as `Trials::costOf` counts.
  std::size_t work = 0;
  /// For a repair that these keep from its trial.
  std::string_view objection;
};

/// `findings` are the parts of the fault as the first analysis had them. If the result is verified,
/// it has been added to `draft`, and its edits are those of the whole draft. One with no
/// description means that the draft had mended the fault already.
std::optional<Fix> searchRepair(Trials &trials, std::span<const Finding *const> findings,
                                Draft &draft, SearchLimits &limits);

} // namespace hetcheck
