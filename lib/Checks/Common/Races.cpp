#include "Races.h"

#include "hetcheck/Analysis/HappensBefore.h"
#include "hetcheck/Analysis/HiddenOrder.h"
#include "hetcheck/Verdict/Judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace hetcheck {
namespace {

constexpr std::size_t MaxSources = 8;

bool isShared(const Context &context, const Conflict &conflict) {
  return context.object(conflict.first.object).space == Space::Shared;
}

/// The conditions for the two accesses to be made in as many work-items as make sense of them.
class Liveness {
public:
  Liveness(Context &context, const Conflict &conflict, Fault &fault)
      : context_(context), conflict_(conflict), launch_(conflict.launch), fault_(fault),
        host_(relatedPart(context.anyRoundOf(launch_), both(fault.reached, fault.bad))),
        inGroup_(context, launch_, Pair::Kind::SameGroup, true),
        inGrid_(context, launch_, Pair::Kind::OtherGroups, true) {}

  void describe() {
    const auto &[launch, pair, first, second, unordered, overlap] = conflict_;
    // A store that one work-item makes may be meant for just one, and data may be meant to choose
    // it. A count of one makes no sense.
    const bool counts = &first == &second && accumulates(launch, first);
    // So may a load and a store under one test of the ids.
    //   if (t == last) { total = sums[last];   sums[last] = 0; }
    const bool isOneStep = &first == &second || (first.guard == second.guard &&
                                                 !first.guard.has(trait::Data | trait::Lost));
    const bool mayBeAlone = isOneStep && pair.kind() == Pair::Kind::SameGroup &&
                            (isPlacedByIds(first) || !accumulates(launch, first));
    const bool mayBeOneGroup = pair.kind() == Pair::Kind::OtherGroups && !launch.site &&
                               !launch.usesGroupId(0) && !launch.usesGroupId(1) &&
                               !launch.usesGroupId(2);
    fault_.alive = both(both(host_, mayBeOneGroup ? launch.facts : pair.exists()), first.guard);
    if (!mayBeAlone && !mayBeOneGroup)
      fault_.alive = both(fault_.alive, pair.second(counts && !first.offset.has(fault_.ids)
                                                        ? second.guard
                                                        : withoutOwnData(second.guard)));
    if (second.guard.has(trait::Data)) add(both(launch.facts, second.guard));
    for (const Access *access : {&first, &second}) addSpread(*access);
    addRounds();
    if (!writes(second.kind) && isShared(context_, conflict_)) addSource();
  }

private:
  /// The ids may have dropped out of one round of an unrolled loop.
  ///   for (int d = 1; d < n; d *= 2) if (t < d) tree[n / d * t] += left;
  bool isPlacedByIds(const Access &access) const {
    return std::ranges::any_of(launch_.accesses, [&](const Access &round) {
      return round.site == access.site && round.object == access.object &&
             round.offset.has(trait::Item | trait::Group);
    });
  }

  Term withoutOwnData(Term guard) const {
    return keepConjuncts(
        guard, [&](Term test) { return !test.has(trait::Data) || !test.has(fault_.ids); });
  }

  void add(Term condition) {
    condition = both(condition, host_);
    if (!condition.is(0) && std::ranges::count(fault_.alsoAlive, condition) == 0)
      fault_.alsoAlive.push_back(condition);
  }

  //   if (lane == 0) partial[warp] = sum;          // makes sense with two warps or more
  //   if (i < n) out[i] = sum;                     // and this with two blocks
  void addSpread(const Access &access) {
    const Term guard = withoutOwnData(access.guard);
    const auto elsewhere = [&](Pair &pair) {
      return both(both(pair.exists(), guard),
                  both(pair.second(guard), ne(access.offset, pair.second(access.offset))));
    };
    if (access.offset.has(trait::Item) && !access.offset.has(trait::Data | trait::Lost))
      add(isShared(context_, conflict_) ? elsewhere(inGroup_)
                                        : either(elsewhere(inGroup_), elsewhere(inGrid_)));
    if (guard.has(trait::Group)) add(both(both(inGrid_.exists(), guard), inGrid_.second(guard)));
  }

  /// A loop that uses the same bytes again, or that has a barrier, makes sense with two rounds.
  void addRounds() {
    const Access &first = conflict_.first;
    const Access &second = conflict_.second;
    for (const Term counter : first.counters) {
      const bool isReused = !contains(first.offset, counter) && !contains(second.offset, counter);
      const auto isInLoop = [&](const Step &step) {
        return std::ranges::count(step.counters, counter) != 0;
      };
      if (isInLoop(second) && (isReused || std::ranges::any_of(launch_.barriers, isInLoop)))
        add(both(both(launch_.facts, first.guard), truth(counter)));
    }
  }

  /// Whether the same step of the kernel loads the array elsewhere too, and not where it stores.
  bool hasSibling(const Access &load) const {
    return std::ranges::any_of(launch_.accesses, [&](const Access &other) {
      return other.object == load.object && !writes(other.kind) && other.guard == load.guard &&
             other.clocks == load.clocks && other.offset != load.offset &&
             other.offset != conflict_.first.offset;
    });
  }

  /// A load of shared memory makes sense only if something stores what it loads.
  ///   tile[t] = in[t];   out[t] = tile[255 - t];   // a block of 32 would load nothing that is set
  void addSource() {
    const auto &[launch, pair, write, read, unordered, overlap] = conflict_;
    const Term offset = pair.second(read.offset);
    Term isSet = context_.terms().constant(0);
    std::size_t sources = 0;
    for (const Access &store : launch.accesses) {
      if (store.object != read.object || !writes(store.kind) ||
          (&store != &write && (store.order > read.order || ++sources > MaxSources)))
        continue;
      const Overlap meet{store.offset - offset, store.size, pair.second(read.size)};
      // What a work-item stores for itself needs no shared memory, unless that is all it loads, or
      // the load is one point of a stencil.
      const bool mayBeOwn = &store != &write || store.offset == read.offset || hasSibling(read);
      isSet = either(
          isSet, both(both(store.guard, meet.holds()), mayBeOwn ? launch.facts : pair.exists()));
    }
    if (sources <= MaxSources) add(both(isSet, pair.second(both(read.guard, launch.facts))));
  }

  Context &context_;
  const Conflict &conflict_;
  const Launch &launch_;
  Fault &fault_;
  Term host_;
  Pair inGroup_, inGrid_;
};

Traits idsOf(const Pair &pair) {
  return pair.kind() == Pair::Kind::SameGroup ? trait::Item : trait::Item | trait::Group;
}

bool isLostForEach(Term test, const Pair &pair) {
  return test.has(idsOf(pair)) && test.has(trait::Lost);
}

/// Code is not written to be dead, so some work-item passes the tests of lost values around an
/// access. Which one does not matter if each would touch the same bytes, and several make the
/// other.
///   if (next != label) changed = true;           // `label` was lost
///   if (!changed) break;
bool isMadeByAnyone(Context &context, const Conflict &conflict) {
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  const auto isInDoubt = [&](const Access &access) {
    return std::ranges::any_of(conjuncts(access.guard),
                               [&](Term test) { return isLostForEach(test, conflict.pair); });
  };
  if (isInDoubt(first) == isInDoubt(second)) return false;
  const Access &rare = isInDoubt(first) ? first : second;
  const Access &common = isInDoubt(first) ? second : first;
  // The lost values may say that only those pass whom a barrier between the two holds back.
  const bool mayBeHeldBack =
      pair.kind() == Pair::Kind::OtherGroups
          ? !rare.clocks[GridClock].is(0) || !common.clocks[GridClock].is(0) ||
                rare.guard.has(trait::Polled)
          : first.clocks != second.clocks ||
                std::ranges::any_of(rare.clocks, [](Term clock) { return clock.has(trait::Item); });
  if (rare.offset.has(idsOf(pair)) || mayBeHeldBack) return false;
  const Term several = both(both(pair.exists(), eq(common.offset, pair.second(common.offset))),
                            both(common.guard, pair.second(common.guard)));
  return context.solver().decide(several) == Answer::Sat;
}

/// Whether the launch's counters are seen to be cleared, and never set to anything else.
bool ticketsStartAtZero(const Launch &launch) {
  return std::ranges::all_of(launch.tickets, [&](const Ticket &ticket) {
    bool isCleared = false;
    for (const Access &access : launch.accesses) {
      if (access.object != objectAt(ticket.address.value()) || !writes(access.kind) ||
          isAtomic(access.kind))
        continue;
      if (!access.value || !access.value.is(0)) return false;
      isCleared = true;
    }
    return isCleared;
  });
}

/// Where one access to shared memory takes its index from data and the other does not, only data
/// that leads each work-item to its own element keeps them apart, which no program asks for.
///   atomicAdd(&bins[in[i]], 1);
///   total[t] += bins[t];
bool meetsWhateverTheData(const Context &context, const Conflict &conflict) {
  constexpr Traits Chosen = trait::Data | trait::Ticket;
  const Term first = conflict.first.offset;
  const Term second = conflict.second.offset;
  return isShared(context, conflict) && first.has(Chosen) != second.has(Chosen) &&
         (!(first + second).has(trait::Ticket) || ticketsStartAtZero(conflict.launch));
}

/// Each index from data is 0, which is within any part of an array that it may be meant for.
Term indicesArePlain(Term overlap) {
  Term arePlain = overlap.terms().constant(1);
  visit(overlap, [&](Term part) {
    if (part.op() != Op::Apply) return part.has(trait::Data | trait::Ticket);
    if (part.has(trait::Data | trait::Ticket) && part.has(trait::Item) && part.range().high > 1)
      arePlain = both(arePlain, both(le(part, overlap.terms().constant(0)),
                                     le(overlap.terms().constant(0), part)));
    return false;
  });
  return arePlain;
}

/// A length from an input may be meant to fit the array, whose neighbour in a struct it reaches.
///   if (t < length) shared.steps[t] = step;   shared.tile[t] = in[t];
Term staysInArray(const Context &context, const Launch &launch, const Access &access) {
  if (!context.object(access.object).shape.empty()) return access.guard.terms().constant(1);
  const auto after = std::ranges::lower_bound(launch.indexings, access.order, {}, &Indexing::order);
  const auto own = std::find_if(std::reverse_iterator(after), launch.indexings.rend(),
                                [&](const Indexing &each) {
                                  return each.site->place.line == access.site->place.line &&
                                         each.object == access.object && each.guard == access.guard;
                                });
  return own == launch.indexings.rend() || !access.guard.has(trait::Data | trait::Parameter)
             ? access.guard.terms().constant(1)
             : lt(own->indices[0], own->extents[0]);
}

Fault faultOf(Context &context, const Conflict &conflict) {
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  HappensBefore &order = context.orderOf(launch);
  Fault fault{.run = &context.runOf(launch),
              .launch = &launch,
              .reached = unordered,
              .bad = overlap.holds(),
              .overlap = overlap,
              .needs = {{isUnorderedInWarp(conflict), Doubt::WarpOrder}},
              .doubt = gapBefore(conflict) ? Doubt::Unfollowed
                                           : doubtAbout(conflict, order.coversPolling()),
              .ids = idsOf(pair),
              .holdsForAnyData = meetsWhateverTheData(context, conflict)};
  Liveness(context, conflict, fault).describe();
  Term wider = order.unordered(Certainty::Possibly, pair, first, second);
  for (const auto &[certainty, doubt] :
       {std::pair(Certainty::InStep, Doubt::Lockstep), std::pair(Certainty::Surely, Doubt::Waits)})
    if (const Term left = order.unordered(certainty, pair, first, second);
        left != std::exchange(wider, left))
      fault.needs.push_back({left, doubt});
  const auto sureSizeOf = [](const Access &access, Term size) {
    return access.isSizeGuessed ? size.terms().constant(Access::SureBytes) : size;
  };
  if (first.isSizeGuessed || second.isSizeGuessed)
    fault.needs.push_back({Overlap{overlap.distance, sureSizeOf(first, overlap.firstSize),
                                   sureSizeOf(second, overlap.secondSize)}
                               .holds(),
                           Doubt::Lost});
  if (const Term fit = both(staysInArray(context, launch, first),
                            pair.second(staysInArray(context, launch, second)));
      !fit.is(1))
    fault.needs.push_back({fit, Doubt::Inputs});
  if (fault.holdsForAnyData) fault.needs.push_back({indicesArePlain(fault.bad), Doubt::Data});
  const auto isOwnTest = [](Term test) { return !test.has(trait::Polled); };
  if (unfencedSignal(conflict)) fault.surelyReached = keepConjuncts(unordered, isOwnTest);
  // The group that acts on an early signal races with all writers but the one that gave it.
  else if (const Access *signal = earlySignal(conflict))
    fault.surelyReached = both(keepConjuncts(unordered, isOwnTest), negation(signal->guard));
  else if (isMadeByAnyone(context, conflict))
    fault.surelyReached =
        keepConjuncts(unordered, [&](Term test) { return !isLostForEach(test, conflict.pair); });
  return fault;
}

/// The races on one array between the same two barriers are one fault. So are all that stay within
/// a warp, which come from taking its lanes to run in step.
std::string causeOf(Context &context, const Conflict &conflict) {
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  if (pair.kind() != Pair::Kind::SameGroup || &first == &second) return {};
  const Term interval = first.clocks[isShared(context, conflict) ? SharedClock : GlobalClock];
  const Kernel &kernel = context.program().kernels[launch.kernel];
  return fmt::format("{}:{} {} {}", kernel.name, kernel.place.line,
                     context.object(first.object).name,
                     staysInWarp(context, conflict) ? "in a warp" : toString(interval));
}

} // namespace

bool staysInWarp(Context &context, const Conflict &conflict) {
  const unsigned width = conflict.launch.warpSize;
  return width != 0 && !conflict.pair.isOneItem() &&
         conflict.launch.groupSize().range().high > width &&
         context.solver().refutes(both(both(conflict.unordered, conflict.overlap.holds()),
                                       negation(conflict.pair.shareTile(width))));
}

bool accumulates(const Launch &launch, const Access &store) {
  return store.kind == AccessKind::Update ||
         (store.value && std::ranges::any_of(launch.accesses, [&](const Access &load) {
            return load.kind == AccessKind::Read && load.object == store.object &&
                   load.offset == store.offset && load.value && !load.value.isConstant() &&
                   contains(store.value, load.value);
          }));
}

void searchRaces(CheckContext &context, const Launch &launch, Effort &effort,
                 const RaceCheck &check) {
  Ledger &ledger = context.ledger();
  const auto isCovered = [&](Term unordered, const Overlap &overlap) {
    return keepsApart(context, ledger.assumed(launch), unordered, overlap);
  };
  std::optional<Restatement> restatement;
  const auto restate = [&](const Conflict &conflict, const Fault &fault) {
    if (!ledger.mayBeProved(launch)) return std::optional<std::vector<Condition>>();
    if (!restatement) restatement.emplace(context, launch);
    return conditionsOfRestated(context, fault, conflict, *restatement);
  };
  // Only the judge may admit a new condition, since the fault may be certain.
  const auto decideEarly = [&](const Conflict &conflict) {
    Fault fault = faultOf(context, conflict);
    fault.assumed = ledger.assumed(launch);
    const auto conditions = restate(conflict, fault);
    return conditions && std::ranges::all_of(*conditions, [&](const Condition &condition) {
             return std::ranges::count(ledger.conditionsOf(launch), condition.text,
                                       &Condition::text) != 0;
           });
  };
  const auto decide = [&](const Conflict &conflict) {
    Fault fault = faultOf(context, conflict);
    fault.assumed = ledger.assumed(launch);
    fault.mayBeProved = ledger.mayBeProved(launch);
    if (isRuledOutBy(context, fault, ledger.conditionsOf(launch))) return true;
    check.refine(conflict, fault);
    Ruling ruling = judge(context, fault);
    if (!ruling.isCertain() && !ruling.isExcused())
      if (auto conditions = restate(conflict, fault)) {
        effort.needsRestating = true;
        ruling.restOn(std::move(*conditions));
      }
    if (ruling.isFound()) {
      Finding finding = check.describe(conflict, ruling);
      addRaceNotes(finding, context, conflict, ruling);
      prescribeForRace(finding, context, conflict, firstIsEarlier(conflict, ruling));
      if (const Gap *gap = gapBefore(conflict))
        finding.notes.push_back({finding.place, "they may be ordered by " + gap->reason});
      finding.cause = causeOf(context, conflict);
      ledger.report(&launch, std::move(finding), ruling);
    } else if (ruling.isExcused()) {
      ledger.assume(launch, ruling.conditions);
    } else {
      ledger.leaveOpen(launch,
                       writes(conflict.second.kind) ? "overlapping-write" : "read-write-race",
                       conflict.first.site, conflict.second.site);
      ledger.doubt(launch,
                   fmt::format("could not decide whether the accesses at lines {} and {} meet",
                               conflict.first.site->place.line, conflict.second.site->place.line));
    }
    return ruling.isCertain() || ruling.isExcused();
  };
  if (findConflicts(context, launch, effort, {check.isWanted, isCovered, decideEarly, decide}))
    return ledger.discharge(launch, check.obligation);
  const auto isWatched = [&](const Access &first, const Access &second) {
    return context.isWatched(first.site) && context.isWatched(second.site) &&
           check.isWanted(first, second);
  };
  if (Effort fresh;
      !context.hasWatched() ||
      !findConflicts(context, launch, fresh, {isWatched, isCovered, decideEarly, decide}))
    ledger.leaveOpen(launch, check.obligation == Obligation::Stores ? "overlapping-write"
                                                                    : "read-write-race");
}

} // namespace hetcheck
