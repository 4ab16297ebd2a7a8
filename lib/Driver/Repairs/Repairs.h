// Finds the repairs for the findings of a run, and applies them. See docs/repairs.md.
#pragma once

#include "Session.h"
#include "hetcheck/Repair/Draft.h"

namespace hetcheck {

/// Gives each certain finding the repair that it would get if it were the only one. That comes
/// before the findings are grouped.
void addFixes(Outcome &outcome, const Settings &settings, Runner &runner);

/// The repairs that are verified together.
struct Mending {
  Draft draft;
  /// How many faults they mend.
  std::size_t count = 0;
};
Mending mend(const Outcome &outcome, const Settings &settings, Runner &runner);

/// A unified diff, with paths from the working folder.
std::string patchOf(const Draft &draft);
/// Replaces all of the draft's files or none. Fails if one has changed since it was read.
llvm::Error save(const Draft &draft);

} // namespace hetcheck
