// Each instance of the one access is compared with each of the other, in every run. The pairs that
// nothing orders become a condition on ids and counters, which the solver joins with the addresses.
#include "Schedule.h"

#include "Region.h"

#include <algorithm>
#include <utility>

namespace hetcheck::order {
namespace {

using Kind = Sync::Kind;
using Reach = Skeleton::Reach;

constexpr std::size_t MaxPairs = 2'000'000, MaxWork = 12'000'000;
constexpr std::size_t MaxSlots = 2, MaxRoles = 5;
constexpr unsigned WarpsInWarpgroup = 4;

/// The kinds of coordinates. Those of one kind are compared with each other.
enum Coordinate : std::uint8_t {
  Slot,
  Round,
  GroupX,
  Warp = GroupX + 3,
  Role,
  Remaining = Role + MaxRoles
};

bool isLong(const Script &script) {
  constexpr std::size_t MaxRounds = 100;
  return std::ranges::any_of(script.rounds,
                             [](const auto &loop) { return loop.second.size() > MaxRounds; });
}

/// What the order of an access depends on.
struct Subject {
  Subject(const Skeleton &skeleton, const Access &access)
      : access(access), loops(skeleton.loopsAround(access)),
        guard(keepConjuncts(access.guard, [&](Term test) { return skeleton.determines(test); })),
        isFlag(skeleton.isFlag(access)) {
    for (const Summand &summand : summandsOf(access.offset))
      for (const Term part : factorsOf(summand.monomial))
        if (part.has(trait::Counter) && part.op() != Op::Symbol && slots.size() < MaxSlots &&
            std::ranges::count(slots, part) == 0 && skeleton.determines(part))
          slots.push_back(part);
    key = {
        guard.id(),
        std::uint32_t(access.flight),
        std::uint32_t(access.kind),
        access.isVolatile,
        isFlag,
        access.endsGroup,
        std::uint32_t(std::ranges::lower_bound(skeleton.syncs, access.order, {}, &Sync::order) -
                      skeleton.syncs.begin()),
        std::uint32_t(std::ranges::count_if(
            skeleton.looseBarriers, [&](const Step *step) { return step->order < access.order; })),
        loops.empty() ? 0 : loops.back()->order + 1,
        std::uint32_t(slots.size())};
    for (const Term slot : slots) key.push_back(slot.id());
  }

  const Access &access;
  std::vector<const Loop *> loops;
  Term guard;
  bool isFlag;
  /// The parts of its offset that go round a ring.
  std::vector<Term> slots;
  /// Equal for accesses that are ordered alike.
  std::vector<std::uint32_t> key;
};

struct Instance {
  unsigned actor;
  std::uint32_t position;
  Moment moment;
  /// It has ended once any of these is known.
  std::vector<Mark> ends;
  std::uint32_t point;
};

/// Adds how an access that an actor starts at `position` comes to its end.
void addEnds(const Run &run, unsigned actor, std::uint32_t position, Flight flight,
             std::vector<Mark> &ends) {
  if (flight == Flight::None) return ends.push_back({actor, position});
  const std::vector<Action> &actions = run.cast.actors[actor].script->actions;
  Int later = -1;
  bool isTracked = false;
  for (std::uint32_t index = position; index < actions.size(); ++index) {
    const Action &action = actions[index];
    if (flight == Flight::Delivery ? action.kind == Kind::Deliver
                                   : action.kind == Kind::Track && flight == Flight::Copy &&
                                         !std::exchange(isTracked, true))
      if (const auto phase = run.phases[actor].find(index); phase != run.phases[actor].end())
        ends.push_back(phase->second);
    if (flight == Flight::Delivery && action.kind == Kind::Deliver) return;
    if (action.sync->flight != flight) continue;
    if (action.kind == Kind::Commit) ++later;
    if (action.kind == Kind::Finish && later >= action.amount)
      return ends.push_back({actor, index + 1});
  }
}

/// The instances of one access.
class Side {
public:
  Side(const Skeleton &skeleton, const Subject &subject, bool hasWarps,
       const std::function<Term(Term)> &rename)
      : skeleton_(skeleton), subject_(subject) {
    const Launch &launch = skeleton.launch;
    const auto add = [&](Term term, unsigned kind) {
      own_.push_back(term);
      points.terms.push_back(rename(term));
      points.kinds.push_back(kind);
    };
    for (const Term slot : subject.slots) add(slot, Slot);
    for (const Loop *loop : subject.loops) {
      add(loop->counter, Round);
      if (!loop->trips.isConstant()) add(loop->trips - loop->counter, Remaining);
    }
    for (unsigned axis = 0; axis < 3 && skeleton.reach != Reach::Group; ++axis)
      add(skeleton.reach == Reach::Grid ? launch.groupId[axis]
                                        : floorMod(launch.groupId[axis], launch.clusterSize[axis]),
          GroupX + axis);
    if (hasWarps)
      add(floorDiv(launch.linearLocalId(), launch.facts.terms().constant(launch.warpSize)), Warp);
    for (unsigned index = 0; index < std::min(skeleton.parts.roles.size(), MaxRoles); ++index)
      add(skeleton.parts.roles[index], Role + index);
  }

  /// Adds their points. Nothing if a coordinate has no value.
  std::optional<std::vector<Instance>> instancesIn(const Run &run, Case &values) {
    const std::vector<Rounds> once(1);
    std::vector<Instance> instances;
    for (unsigned index = 0; index < run.cast.actors.size(); ++index) {
      const Actor &actor = run.cast.actors[index];
      const auto found = subject_.loops.empty() ? actor.script->rounds.end()
                                                : actor.script->rounds.find(subject_.loops.back());
      if (!subject_.loops.empty() && found == actor.script->rounds.end()) continue;
      values.setGroup(skeleton_.launch, actor.group);
      values.setItem(skeleton_.launch, actor.item);
      for (const Rounds &rounds : subject_.loops.empty() ? once : found->second) {
        for (std::size_t depth = 0; depth < rounds.size(); ++depth)
          values.values.set(subject_.loops[depth]->counter, rounds[depth]);
        if (values.values(subject_.guard) == 0) continue;
        Moment moment = momentOf(subject_.access, subject_.loops, rounds);
        const std::uint32_t position = actor.script->positionOf(moment);
        if (position >= run.knowledge[index].size()) break;
        for (std::size_t coordinate = 0; coordinate < own_.size(); ++coordinate) {
          const std::optional<Int> value =
              points.kinds[coordinate] == Warp ? actor.warp : values.values(own_[coordinate]);
          if (!value || std::max(*value, -*value) > INT32_MAX / 2) return std::nullopt;
          points.values.push_back(int(*value));
        }
        instances.push_back({index, position, std::move(moment), {}, points.count++});
        findEnds(run, instances.back());
      }
    }
    return instances;
  }

  Points points;

private:
  void findEnds(const Run &run, Instance &instance) const {
    const Flight flight = subject_.access.flight;
    if (subject_.access.endsGroup) return;
    if (flight != Flight::Matrix)
      return addEnds(run, instance.actor, instance.position, flight, instance.ends);
    const Actor &own = run.cast.actors[instance.actor];
    for (unsigned index = 0; index < run.cast.actors.size(); ++index)
      if (const Actor &other = run.cast.actors[index];
          other.group == own.group && other.warp / WarpsInWarpgroup == own.warp / WarpsInWarpgroup)
        addEnds(run, index, other.script->positionOf(instance.moment), flight, instance.ends);
  }

  const Skeleton &skeleton_;
  const Subject &subject_;
  std::vector<Term> own_;
};

/// Whether one access ends before another starts.
class Precedence {
public:
  Precedence(const Context &context, const Skeleton &skeleton, const Subject &earlier,
             const Subject &later)
      : earlier_(earlier.access), later_(later.access) {
    // No fence is needed to keep a store behind the test of a flag, nor a load that skips the
    // caches.
    lane_ = earlier.isFlag                                                      ? Lane::Control
            : writes(later_.kind) || later_.isVolatile || isAtomic(later_.kind) ? Lane::Received
                                                                                : Lane::Acquired;
    // In practice a load has ended before the flag is raised, and shared memory keeps its order.
    const bool isShared = context.object(earlier_.object).space == Space::Shared;
    likelyLane_ =
        !writes(earlier_.kind) || (isShared && earlier_.isVolatile) ? Lane::Control : lane_;
    const auto isDirected = [](const Sync &sync) {
      return sync.shuffles || sync.kind == Kind::Set || sync.kind == Kind::Add;
    };
    const auto &syncs = skeleton.syncs;
    const auto next = std::ranges::find_if(
        syncs, [&](const Sync &sync) { return sync.order > earlier_.order && isDirected(sync); });
    const auto previous = std::find_if(syncs.rbegin(), syncs.rend(), [&](const Sync &sync) {
      return sync.order < later_.order && isDirected(sync);
    });
    const auto isLoose = [&](std::uint32_t from, std::uint32_t to) {
      return std::ranges::any_of(skeleton.looseBarriers, [&](const Step *step) {
        return from < step->order && step->order < to;
      });
    };
    if (next != syncs.end()) {
      mayPassLooseBarrier_ = isLoose(earlier_.order, next->order) &&
                             assuming(next->guard, earlier_.guard).has(trait::Item);
      meetsAfter_ = next->shuffles && next->shuffles != earlier_.clocks[ShuffleClock];
    }
    if (previous != syncs.rend()) {
      mayPassLooseBarrier_ |= isLoose(previous->order, later_.order) &&
                              (earlier_.flight != Flight::None ||
                               assuming(previous->guard, later_.guard).has(trait::Item));
      meetsBefore_ = previous->shuffles && previous->shuffles != later_.clocks[ShuffleClock];
    }
    meetsAfter_ |= skeleton.hasLooseWarpBarrier;
    meetsBefore_ |= skeleton.hasLooseWarpBarrier;
    const std::size_t depth = earlier.loops.size();
    sharesOtherLoop_ = depth < earlier_.counters.size() && depth < later_.counters.size() &&
                       earlier_.counters[depth] == later_.counters[depth];
  }

  bool alwaysHolds(const Run &run, const Instance &earlier, const Instance &later,
                   bool isOneItem) const {
    if (isOneItem && !sharesOtherLoop_ && isInProgramOrder(earlier, later)) return true;
    if (!later_.endsGroup) return isKnown(run, earlier.ends, later.actor, later.position, lane_);
    const std::vector<Actor> &actors = run.cast.actors;
    for (unsigned actor = 0; actor < actors.size(); ++actor)
      if (actors[actor].group == actors[later.actor].group &&
          isKnown(run, earlier.ends, actor, std::uint32_t(run.knowledge[actor].size() - 1),
                  Lane::Control))
        return true;
    return false;
  }

  /// By lanes that meet in ways that promise no order.
  ///   sum += __shfl_xor_sync(~0U, tile[lane], 1);   if (lane == 0) arrive(empty);
  bool holdsInStep(const Run &run, const Instance &earlier, const Instance &later,
                   Lane lane) const {
    if (!meetsAfter_ && !meetsBefore_) return false;
    const auto isKnownToWarp = [&](std::span<const Mark> ends) {
      return isKnown(run, ends, later.actor, later.position, lane) ||
             (meetsBefore_ && anyInWarp(run, later, [&](Mark other) {
                return other.value < run.knowledge[other.component].size() &&
                       isKnown(run, ends, other.component, other.value, lane);
              }));
    };
    return isKnownToWarp(earlier.ends) ||
           (meetsAfter_ && earlier_.flight == Flight::None &&
            anyInWarp(run, earlier, [&](Mark other) { return isKnownToWarp(std::array{other}); }));
  }

  /// Equal for those that decide alike, given subjects that are ordered alike.
  std::uint32_t key(Certainty certainty) const {
    std::uint32_t bits = std::uint32_t(lane_) * 2 + sharesOtherLoop_;
    if (certainty != Certainty::Possibly) bits = (bits * 2 + meetsAfter_) * 2 + meetsBefore_;
    if (certainty == Certainty::Surely)
      bits = (bits * 2 + mayPassLooseBarrier_) * std::uint32_t(Lane::Count) +
             std::uint32_t(likelyLane_);
    return bits;
  }

  bool holds(Certainty certainty, const Run &run, const Instance &earlier, const Instance &later,
             bool isOneItem) const {
    if (alwaysHolds(run, earlier, later, isOneItem)) return true;
    if (certainty != Certainty::Surely)
      return certainty == Certainty::InStep && holdsInStep(run, earlier, later, lane_);
    return mayPassLooseBarrier_ ||
           isKnown(run, earlier.ends, later.actor, later.position, likelyLane_) ||
           holdsInStep(run, earlier, later, likelyLane_) ||
           (isOneItem && sharesOtherLoop_ &&
            (earlier_.flight == Flight::None || isInProgramOrder(earlier, later)));
  }

private:
  bool isInProgramOrder(const Instance &earlier, const Instance &later) const {
    if (earlier_.flight == Flight::None) return earlier.moment < later.moment;
    return std::ranges::any_of(earlier.ends, [&](Mark end) {
      return end.component == later.actor && end.value <= later.position;
    });
  }

  static bool isKnown(const Run &run, std::span<const Mark> ends, unsigned actor,
                      std::uint32_t position, Lane lane) {
    return std::ranges::any_of(ends,
                               [&](Mark end) { return run.knows(actor, position, lane, end); });
  }

  /// Asks about the places that the other actors of its warp are at, at the same moment.
  template <typename Test>
  static bool anyInWarp(const Run &run, const Instance &instance, Test test) {
    const auto keyOf = [](const Actor &actor) { return std::pair(actor.group, actor.warp); };
    const std::vector<Actor> &actors = run.cast.actors;
    const Actor &own = actors[instance.actor];
    return std::ranges::any_of(
        std::ranges::equal_range(actors, keyOf(own), {}, keyOf), [&](const Actor &other) {
          if (&other == &own) return false;
          const std::uint32_t position = other.script->positionOf(instance.moment);
          const bool hasEnded = position == other.script->actions.size() &&
                                instance.position < own.script->actions.size();
          return !hasEnded && test(Mark{std::uint32_t(&other - actors.data()), position});
        });
  }

  const Access &earlier_, &later_;
  Lane lane_, likelyLane_;
  bool meetsAfter_ = false, meetsBefore_ = false;
  /// Whether a barrier that was left out may extend what some of a group wait for to the others.
  bool mayPassLooseBarrier_ = false;
  /// They lie in one loop that has no sync, so either may come first.
  bool sharesOtherLoop_ = false;
};

/// The pairs of instances of two accesses, sorted by what orders them.
struct Comparison {
  Certainty certainty;
  const Pair &pair;
  Precedence forwards, backwards;
  /// Whether one instance can stand for several that a work-item makes.
  bool isRepeated;
  std::vector<PointPair> ordered, unordered;

  /// Whether work-items of these actors can be the pair.
  bool admits(const Run &run, unsigned first, unsigned second) const {
    const Actor &own = run.cast.actors[first];
    if (pair.isOneItem()) return first == second;
    return (own.group == run.cast.actors[second].group) == (pair.kind() == Pair::Kind::SameGroup) &&
           (first != second || own.size > 1);
  }

  /// Calls `visit` with each of `firsts`, and the instances of each actor that can be its partner.
  template <typename Visit>
  bool allOf(const Run &run, std::span<const Instance> firsts, std::span<const Instance> seconds,
             Visit visit) const {
    // Instances are in order of their actors, and so of their groups.
    const auto keyOf = [&](const Instance &each) {
      return pair.isOneItem()                       ? each.actor
             : pair.kind() == Pair::Kind::SameGroup ? run.cast.actors[each.actor].group
                                                    : 0;
    };
    for (const Instance &instance : firsts)
      for (std::span<const Instance> rest =
               std::ranges::equal_range(seconds, keyOf(instance), {}, keyOf);
           !rest.empty();) {
        const std::span<const Instance> partners =
            std::ranges::equal_range(rest, rest[0].actor, {}, &Instance::actor);
        rest = rest.subspan(partners.size());
        if (admits(run, instance.actor, partners[0].actor) && !visit(instance, partners))
          return false;
      }
    return true;
  }

  /// A short cut, for partners that end in the order in which they start: all from some one on come
  /// after the instance, and the one ahead of those must come before it.
  bool areOrdered(const Run &run, const Instance &instance,
                  std::span<const Instance> partners) const {
    const auto after = std::ranges::partition_point(partners, [&](const Instance &partner) {
      return !forwards.holds(certainty, run, instance, partner, false);
    });
    return after == partners.begin() || backwards.holds(certainty, run, after[-1], instance, false);
  }

  void add(const Run &run, const Instance &first, const Instance &second) {
    const bool isOneItem = pair.isOneItem();
    if (isOneItem && !isRepeated && first.moment == second.moment) return;
    const bool isOrdered = forwards.holds(certainty, run, first, second, isOneItem) ||
                           backwards.holds(certainty, run, second, first, isOneItem);
    (isOrdered ? ordered : unordered).push_back({first.point, second.point});
  }
};

} // namespace

Schedule::Schedule(Context &context, const Launch &launch, bool takesFlags)
    : skeleton(context, launch, takesFlags), obstacle(skeleton.obstacle), context_(context) {
  if (obstacle.empty()) cases = casesOf(context, skeleton);
  for (auto each = cases.all.begin(); each != cases.all.end() && obstacle.empty();) {
    Cast cast = castOf(skeleton, *each);
    if (each->isExtra && std::ranges::any_of(cast.scripts, isLong))
      cast.obstacle = "so many rounds";
    if (cast.obstacle.empty())
      runs.push_back(runOf(context, skeleton, *each++, std::move(cast)));
    else if (each->isExtra)
      each = cases.all.erase(each);
    else
      obstacle = cast.obstacle;
  }
  if (obstacle.empty() && runs.empty())
    obstacle = "its synchronisation for the sizes of this launch";
  if (!obstacle.empty()) runs.clear();
}

Term Schedule::unordered(Certainty certainty, Pair &pair, const Access &first,
                         const Access &second) {
  const Subject own(skeleton, first);
  const Subject other(skeleton, second);
  Comparison all{certainty,
                 pair,
                 {context_, skeleton, own, other},
                 {context_, skeleton, other, own},
                 first.counters.size() > own.loops.size()};
  std::vector<std::uint32_t> key{std::uint32_t(certainty),
                                 std::uint32_t(pair.kind()),
                                 all.forwards.key(certainty),
                                 all.backwards.key(certainty),
                                 pair.isOneItem() ? first.order + 1 : 0,
                                 pair.isOneItem() ? second.order : 0};
  for (const Subject *subject : {&own, &other})
    key.insert(key.end(), subject->key.begin(), subject->key.end());
  Terms &terms = context_.terms();
  const bool mayExceed = certainty != Certainty::Surely;
  const auto [entry, isNew] = known_.try_emplace(key, terms.constant(mayExceed));
  if (!isNew) return entry->second;

  const bool hasWarps = std::ranges::all_of(runs, [](const Run &run) { return run.cast.hasWarps; });
  Side left(skeleton, own, hasWarps, [](Term term) { return term; });
  Side right(skeleton, other, hasWarps, [&](Term term) { return pair.second(term); });
  std::vector<std::pair<std::vector<Instance>, std::vector<Instance>>> sides;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    auto firsts = left.instancesIn(runs[index], cases.all[index]);
    auto seconds = right.instancesIn(runs[index], cases.all[index]);
    if (!firsts || !seconds) return entry->second;
    sides.emplace_back(std::move(*firsts), std::move(*seconds));
  }
  const std::size_t limit = std::min(work_ + MaxPairs, MaxWork);
  const auto everywhere = [&](auto test) {
    for (std::size_t index = 0; index < runs.size(); ++index)
      if (!all.allOf(runs[index], sides[index].first, sides[index].second,
                     [&](const Instance &instance, std::span<const Instance> partners) {
                       return test(runs[index], instance, partners) && work_ <= limit;
                     }))
        return false;
    return true;
  };
  if (!pair.isOneItem() && second.flight == Flight::None && !second.endsGroup &&
      everywhere([&](const Run &run, const Instance &instance, std::span<const Instance> partners) {
        return ++work_, all.areOrdered(run, instance, partners);
      }))
    return entry->second = terms.constant(0);
  if (!everywhere(
          [&](const Run &run, const Instance &instance, std::span<const Instance> partners) {
            work_ += partners.size();
            for (const Instance &partner : partners) all.add(run, instance, partner);
            return true;
          })) {
    return entry->second;
  }
  return entry->second = regionOf(terms, left.points, right.points, std::move(all.unordered),
                                  all.ordered, mayExceed);
}

} // namespace hetcheck::order
