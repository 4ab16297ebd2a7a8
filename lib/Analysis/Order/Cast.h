// Who does what in one case: the work-items of a warp that take the same steps act as one.
#pragma once

#include "Cases.h"

#include <deque>

namespace hetcheck::order {

/// A sync with its operands worked out. Those of pipelines have become those of their barriers.
struct Action {
  const Sync *sync = nullptr;
  Sync::Kind kind = Sync::Kind::Wait;
  /// Negative where the sync's is null.
  Int amount = -1;
  Int offset = 0;
  int peer = -1;
  /// For a Poll: in `seen` and `drawn` alone.
  Term ends;
};

/// A value for the counter of each loop around a step.
using Rounds = std::vector<int>;
/// Compares as a work-item's steps follow each other.
using Moment = std::vector<std::uint32_t>;
Moment momentOf(const Step &step, std::span<const Loop *const> loops, const Rounds &rounds);

struct Script {
  std::vector<Action> actions;
  std::vector<Moment> moments;
  /// Every round that is entered.
  std::map<const Loop *, std::vector<Rounds>> rounds;
  /// The values of the skeleton's roles.
  std::vector<Int> role;

  /// How many actions come before.
  std::uint32_t positionOf(const Moment &moment) const;
};

struct Actor {
  const Script *script = nullptr;
  unsigned group = 0, warp = 0;
  /// Its first work-item, and how many it has.
  unsigned item = 0, size = 0;
};

struct Cast {
  /// Why there is none; empty if there is one.
  std::string obstacle;
  std::deque<Script> scripts;
  /// In order of group and warp.
  std::vector<Actor> actors;
  /// If not, all of a group are in warp 0.
  bool hasWarps = true;
  /// Of all actors.
  std::size_t actions = 0;
};

Cast castOf(const Skeleton &skeleton, Case &values);

} // namespace hetcheck::order
