// One way in which a cast can run, with what each actor knows of the others at each of its steps.
//
// It is a schedule that a device may take, so what it leaves unordered is a race. If it is regular,
// every schedule pairs the same arrivals with the same waits, and what it orders is always ordered.
#pragma once

#include "Cast.h"

namespace hetcheck::order {

/// For each actor, how many of its actions all its work-items are known to have got to; then for
/// each barrier, how many phases are known to have ended. With flags there is one such list for
/// each Lane.
using Knowledge = std::shared_ptr<const std::vector<std::uint32_t>>;

enum class Lane : std::uint8_t {
  Control,     ///< it has happened
  Received,    ///< its stores have been released to this actor
  Acquired,    ///< and this actor has acquired them
  GroupFenced, ///< a flag would release them to this group
  Fenced,      ///< or to any
  Count
};

/// Something has ended once `component` is known to be past `value`.
struct Mark {
  std::uint32_t component = 0, value = 0;
};

/// A store or an addition to a flag, or a poll of it that has ended.
struct FlagUse {
  unsigned actor = 0;
  std::uint32_t position = 0;
};

struct Run {
  Cast cast;
  /// By actor and position, as far as it got.
  std::vector<std::vector<Knowledge>> knowledge;
  /// By actor: for the positions of its Deliver and Track actions, the phase that they were part
  /// of.
  std::vector<std::map<std::uint32_t, Mark>> phases;
  std::size_t width = 0;
  bool hasLanes = false;

  /// Why another schedule may order less, or not end; empty if none can.
  std::string irregularity;
  /// The wait at which it stopped, if it did not end.
  struct Hang {
    const Sync *wait = nullptr, *setUp = nullptr;
    unsigned actor = 0;
    std::string lack;
    /// Nothing ever arrives there, as if a part of the group were missing.
    bool isUnused = false;
  };
  std::optional<Hang> hang;
  /// The waits that nothing holds the end of the next phase back for. One that comes so late may
  /// never end, but orders no less.
  std::set<const Sync *> lateWaits;
  /// The arrivals at a numbered barrier that nothing holds back until its last phase has ended.
  std::set<const Sync *> earlyArrivals;
  /// The flags that were taken to start at 0.
  std::set<ObjectId> clearedFlags;

  bool knows(unsigned actor, std::uint32_t position, Lane lane, Mark mark) const {
    return (*knowledge[actor][position])[(hasLanes ? std::size_t(lane) * width : 0) +
                                         mark.component] > mark.value;
  }
};

Run runOf(const Context &context, const Skeleton &skeleton, const Case &values, Cast cast);

/// Whether each poll of one flag can end only after all the stores and additions that it saw in
/// this run. `uses` are in the order of the run.
bool arePollsForced(const Run &run, std::span<const FlagUse> uses, Int initial);

/// What a flag of that poll or store holds after `value` is stored.
Int wrapped(Int value, const Sync &sync);
/// Nothing if it cannot be told.
std::optional<Int> pollEnds(const Action &poll, Int seen, Int drawn, Valuation &scratch);

} // namespace hetcheck::order
