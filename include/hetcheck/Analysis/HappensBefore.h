// Which accesses of a launch come before which.
//
// Barriers that a whole group, tile or grid passes together are counted by the clocks, for any
// sizes. Where arriving and waiting are two things, the launch's syncs are also run, for each small
// value of the inputs that they depend on.
#pragma once

#include "hetcheck/Analysis/Pair.h"

namespace hetcheck {
namespace order {
class Schedule;
} // namespace order

enum class Certainty : std::uint8_t {
  Possibly, ///< for proofs: wherever nothing orders two accesses
  InStep,   ///< the same, for warps whose lanes keep in step
  Surely,   ///< for findings: only where nothing does
};

/// A wait that cannot end.
struct Hang {
  const Sync *wait = nullptr;
  /// Null unless it is on a barrier that something has set up.
  const Sync *setUp = nullptr;
  /// "its barrier expects 64 arrivals and gets 2"
  std::string lack;
  /// Has the ids of one who waits, and the inputs.
  Valuation witness;
  bool needsInputs = false;
  /// The size of the group is a guess, or leaves out the code that would end the wait.
  bool needsBlockSize = false;
};

class HappensBefore {
public:
  HappensBefore(Context &context, const Launch &launch);
  ~HappensBefore();

  const Launch &launch() const { return launch_; }
  /// The count of barriers that two accesses must share to be unordered; null for an access that
  /// may outlast one.
  Term intervalOf(const Pair &pair, const Access &access) const;
  /// By the clocks alone, which is cheap.
  Term withinOneInterval(Pair &pair, const Access &first, const Access &second) const;
  /// By everything else: a condition on the two work-items and their iterations.
  Term unordered(Certainty certainty, Pair &pair, const Access &first, const Access &second);

  bool isScheduled() const { return schedule_ != nullptr; }
  /// Whether the order that every loop which polls memory gives is a part of it.
  bool coversPolling() const;
  /// Whether the access is to a flag that is polled, and so may stand for an atomic.
  bool isToFlag(const Access &access) const;

  /// Why no proof can rest on it; empty if one can.
  std::string obstacle() const;
  /// What such a proof takes for granted: that terms are at most, or just, those numbers, and more.
  std::vector<std::pair<Term, Int>> bounds() const;
  /// And to so many rounds of the loops at these lines.
  std::map<unsigned, Int> rounds() const;
  std::vector<std::pair<Term, Int>> guesses() const;
  /// These grow as `unordered` is asked.
  std::vector<std::string> assumptions() const;

  std::optional<Hang> hang() const;

private:
  Context &context_;
  const Launch &launch_;
  std::unique_ptr<order::Schedule> schedule_;
  /// Why it needs a schedule and has none.
  std::string failure_;
  /// Those by which a last group has been found to come after the others.
  std::set<ObjectId> clearedCounters_;
};

} // namespace hetcheck
