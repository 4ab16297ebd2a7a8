// The steps of a launch that order its work-items, without the work between them.
#pragma once

#include "hetcheck/Analysis/Context.h"

namespace hetcheck::order {

/// A value that is common to a group. All its values up to `told.low` act alike, as do those from
/// `told.high` on.
struct Feature {
  Term term;
  Interval told;

  Term clamped() const;
};

/// What the values of some terms depend on, besides the counters of loops.
struct Parts {
  /// Those that differ between the work-items of a group. The ones that agree in all have one role.
  std::vector<Term> roles;
  /// Inputs that give all of these the same values make the same run.
  std::vector<Feature> features;
  /// False if they depend on what a work-item or an iteration loads, or on a value that was lost.
  bool areKnown = true;

  void add(Term term);
  void add(const Feature &feature);
  void addRole(Term role);
  bool cover(const Parts &other) const;
  /// The symbols and the loads that the features are made of, the ids of the group aside.
  std::vector<Term> inputs() const;
};

/// Whether it concerns only the work-item's own batches, or is a barrier that all pass together.
bool isUndirected(const Sync &sync);

struct Skeleton {
  /// Nothing that waits is left out, but for loose barriers. With `takesFlags`, nor are the loops
  /// that poll and the stores that they wait for.
  Skeleton(const Context &context, const Launch &launch, bool takesFlags);

  const Launch &launch;
  /// Why it cannot be run; empty if it can.
  std::string obstacle;
  /// Both in order. The loops are those around the syncs.
  std::vector<Sync> syncs;
  std::vector<const Loop *> loops;
  Parts parts;
  /// The barriers of the group that are left out, since they depend on more than the others do.
  std::vector<const Step *> looseBarriers;
  bool hasLooseWarpBarrier = false;

  /// How many groups are run together.
  enum class Reach : std::uint8_t { Group, Cluster, Grid };
  Reach reach = Reach::Group;
  bool hasFlags = false;
  /// Whether a count of arrivals or of bytes depends on an input.
  bool countsInputs = false;

  /// Those of `loops` around a step, outermost first.
  std::vector<const Loop *> loopsAround(const Step &step) const;
  /// Whether it has one value for a role in a round, in all the runs that one run stands for.
  bool determines(Term term) const;
  bool isFlag(const Access &access) const;

private:
  void addFlags();
  void thinWarpBarriers();
  void addPlain(Sync barrier, const Step &source, bool mayAddLoops);
  Parts partsOf(const Sync &sync) const;
  /// Without the tests of loops that say no more than their counts of rounds.
  Term beyondTrips(Term guard) const;
  void keep(Sync sync);
};

} // namespace hetcheck::order
