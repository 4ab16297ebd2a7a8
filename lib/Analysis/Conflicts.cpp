#include "hetcheck/Analysis/Conflicts.h"
#include "Bundle.h"
#include "Phases.h"
#include "Positions.h"
#include "Sizes.h"
#include "hetcheck/Analysis/HappensBefore.h"

#include <algorithm>

namespace hetcheck {
namespace {

/// Solver work for one check of one launch; about a second.
constexpr std::uint64_t MaxWork = 1'500'000;

/// How often one pair of places is examined and left open.
constexpr unsigned MaxAttempts = 4;

/// Two counts of barriers with more nodes than this are left to Phases first.
constexpr std::uint32_t MaxPlainCountSize = 24;

/// Where only ids and counters place two accesses, the long tests by which a kernel works out its
/// count of rounds seldom keep them apart, and slow the solver.
Term withoutLongTests(Term condition, Term meet) {
  constexpr std::uint32_t MaxSize = 80;
  constexpr Traits Unknown = trait::Parameter | trait::Data | trait::Lost;
  return meet.has(Unknown) ? condition : keepConjuncts(condition, [](Term test) {
    return test.size() <= MaxSize || !test.has(Unknown);
  });
}

class Search {
public:
  Search(Context &context, const Launch &launch, Effort &effort, Pair pair, bool takesPlain,
         std::uint64_t workLimit, const ConflictHandler &handler)
      : context_(context), launch_(launch), effort_(effort), pair_(std::move(pair)),
        order_(context.orderOf(launch)), phases_(context, launch),
        positions_(context, launch, pair_), takesPlain_(takesPlain), workLimit_(workLimit),
        handler_(handler) {}

  /// False if a limit left some pairs out.
  bool run() {
    if (pair_.exists().is(0)) return true;
    std::map<ObjectId, std::vector<const Access *>> byObject;
    for (const Access &access : launch_.accesses)
      if (access.peer) visited_.insert(access.object);
    for (const Access &access : launch_.accesses)
      if (pair_.kind() == Pair::Kind::SameGroup
              ? !access.endsGroup
              : !isShared(access) || visited_.contains(access.object))
        byObject[access.object].push_back(&access);
    for (const auto &[object, accesses] : byObject)
      if (std::ranges::any_of(accesses, writes, &Access::kind)) searchObject(accesses);
    return isComplete_;
  }

private:
  bool isShared(const Access &access) const {
    return context_.object(access.object).space == Space::Shared;
  }

  Term interval(const Access &access) const { return order_.intervalOf(pair_, access); }

  void searchObject(const std::vector<const Access *> &accesses) {
    // Intervals are keyed by what varies in their count, then by its constant part.
    std::map<std::uint32_t, std::map<Int, std::vector<Bundle>>> intervals;
    std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, std::size_t> positions;
    for (const Access *access : accesses) {
      const Term count = interval(*access);
      std::vector<Bundle> &bundles =
          count ? intervals[(count - count.value()).id()][count.value()] : intervals[UINT32_MAX][0];
      const auto [entry, isNew] = positions.try_emplace(
          {count ? count.id() : UINT32_MAX, (access->offset - access->offset.value()).id(),
           (access->size - access->size.value()).id()},
          bundles.size());
      if (isNew)
        bundles.emplace_back(*access);
      else
        bundles[entry->second].add(*access);
    }
    for (const auto &[shape, byCount] : intervals)
      for (const auto &[count, bundles] : byCount) {
        const bool isFixed = shape == UINT32_MAX || interval(bundles[0].hull()).isConstant();
        for (const auto &[otherShape, otherByCount] : intervals) {
          if (isFixed && otherShape == shape) {
            searchIntervals(bundles, bundles);
            continue;
          }
          for (const auto &[otherCount, others] : otherByCount) searchIntervals(bundles, others);
        }
      }
  }

  void searchIntervals(const std::vector<Bundle> &bundles, const std::vector<Bundle> &others) {
    const Term own = interval(bundles[0].hull());
    const Term theirs = interval(others[0].hull());
    const Term together =
        own && theirs ? eq(own, pair_.second(theirs)) : context_.terms().constant(1);
    if (pair_.isOneItem() && own && theirs) return;
    if (together.is(0)) return;
    for (const Bundle &bundle : bundles) {
      if (!writes(bundle.hull().kind)) continue;
      for (const Bundle &other : others) {
        if ((bundle.isPlain() && other.isPlain()) != takesPlain_) continue;
        if (isOverBudget()) return;
        if (usesPhases(bundle.hull(), other.hull()) && areAlwaysParted(bundle, other)) continue;
        if (bundle.members().size() > 1 || other.members().size() > 1) {
          if (areApartByPosition(bundle.hull(), other.hull())) continue;
          const Overlap hulls = overlap(bundle.hull(), other.hull());
          const Term unordered = both(together, reached(bundle.hull(), other.hull()));
          if (isSettled(withoutLongTests(unordered, hulls.holds()), hulls)) continue;
        }
        searchBundles(bundle, other);
      }
    }
  }

  /// A plain count can still mislead: it is of the iterations that go on, and the last may pass
  /// more barriers than they do.
  ///   if (sum + part > limit) { __syncthreads(); use(tile); __syncthreads(); }
  ///   if ((sum += part) > limit) break;
  bool usesPhases(const Access &first, const Access &second) const {
    const Term own = interval(first);
    const Term other = interval(second);
    return pair_.kind() == Pair::Kind::SameGroup && own && other &&
           (own.size() + other.size() > MaxPlainCountSize ||
            ((own.traits() | other.traits()) & trait::Data) ||
            (own.has(trait::Counter) && other.has(trait::Counter) && hasBarrierUnderData_));
  }

  Term iterationsThatMeet(const Access &first, const Phases::Meeting &meeting) {
    Term allowed = context_.terms().constant(meeting.inOneIteration);
    for (std::size_t depth = meeting.common; depth-- > 0;) {
      const Term own = first.counters[depth];
      const Term other = pair_.second(own);
      allowed = both(eq(own, other), allowed);
      if (depth >= meeting.firstNotEarlier) allowed = either(allowed, lt(own, other));
      if (depth >= meeting.secondNotEarlier) allowed = either(allowed, lt(other, own));
    }
    return allowed;
  }

  bool areAlwaysParted(const Bundle &bundle, const Bundle &other) {
    return std::ranges::none_of(bundle.members(), [&](const Access *first) {
      return std::ranges::any_of(other.members(), [&](const Access *second) {
        return phases_.meetingOf(*first, *second).isPossible();
      });
    });
  }

  void searchBundles(const Bundle &bundle, const Bundle &other) {
    const Interval distance =
        (pair_.second(other.varyingOffset()) - bundle.varyingOffset()).range();
    for (const Access *first : bundle.members()) {
      if (!writes(first->kind)) continue;
      for (const Access *second : other.near(*first, distance))
        if (!areAtomic(*first, *second).is(1) && handler_.isWanted(*first, *second))
          searchPair(*first, *second);
    }
  }

  /// The condition that both are atomic, each in a scope that holds the other work-item.
  Term areAtomic(const Access &first, const Access &second) {
    // Where the width of a sub-group is not known, none is wider than this.
    constexpr unsigned Widest = 128;
    const auto countsAsAtomic = [&](const Access &access) {
      return isAtomic(access.kind) || order_.isToFlag(access);
    };
    if (!countsAsAtomic(first) || !countsAsAtomic(second)) return context_.terms().constant(0);
    const Scope scope = std::min(first.scope, second.scope);
    if (scope == Scope::SubGroup)
      return pair_.shareTile(launch_.warpSize != 0 ? launch_.warpSize : Widest);
    return context_.terms().constant(
        scope >= (pair_.kind() == Pair::Kind::SameGroup ? Scope::WorkGroup : Scope::Device));
  }

  bool isOverBudget() {
    // A search that has settled every pair so far is worth more.
    const std::uint64_t limit = workLimit_ + (effort_.wasted == 0 ? 2 * MaxWork : 0);
    if (context_.solver().work() <= limit && effort_.wasted <= MaxWork) return false;
    isComplete_ = false;
    return true;
  }

  Term reached(const Access &first, const Access &second) {
    return both(pair_.exists(), both(first.guard, pair_.second(second.guard)));
  }

  /// Both lie in the memory of one group, and are not one and the same.
  Term canMeet(const Access &first, const Access &second) {
    Term differ = context_.terms().constant(!pair_.isOneItem() || &first != &second);
    for (const Term counter : first.counters)
      differ = either(differ, ne(counter, pair_.second(counter)));
    if (!visited_.contains(first.object)) return differ;
    const Access &visit = first.endsGroup ? second : first;
    if ((first.endsGroup || second.endsGroup) &&
        (!visit.peer || isAtomic(visit.kind) || visit.flight != Flight::None))
      return context_.terms().constant(0);
    const auto ownerOf = [&](const Access &access) {
      return access.peer ? access.peer : launch_.clusterRank();
    };
    return both(both(differ, pair_.shareCluster()),
                eq(ownerOf(first), pair_.second(ownerOf(second))));
  }

  Overlap overlap(const Access &first, const Access &second) {
    return {first.offset - pair_.second(second.offset), first.size, pair_.second(second.size)};
  }

  bool isSettled(Term unordered, const Overlap &overlap) {
    return isRefuted(unordered, overlap.holds()) || handler_.isCovered(unordered, overlap);
  }

  bool areApartByPosition(const Access &first, const Access &second) {
    const Term meeting = isShared(first) ? Term() : positions_.meeting(first, second);
    return meeting && context_.solver().refutes(meeting);
  }

  bool isRefuted(Term unordered, Term overlap) {
    const Term query = both(unordered, overlap);
    return query.is(0) || context_.solver().refutes(query);
  }

  void searchPair(const Access &first, const Access &second) {
    Overlap bytes = overlap(first, second);
    Term meet = bytes.holds();
    if (meet.is(0) || isOverBudget() || areApartByPosition(first, second)) return;
    if (effort_.needsRestating) {
      const Term made = reached(first, second);
      const Term host = relatedPart(launch_.hostGuard, both(made, meet));
      if (handler_.decideEarly({launch_, pair_, first, second,
                                both(both(made, host), sizesAreNotNegative(made, meet, host)),
                                bytes}))
        return;
    }
    const std::pair places(useOf(first.site), useOf(second.site));
    if (const auto found = effort_.attempts.find(places);
        found != effort_.attempts.end() && found->second >= MaxAttempts) {
      isComplete_ = false;
      return;
    }
    Term unordered = both(order_.withinOneInterval(pair_, first, second), canMeet(first, second));
    unordered = both(both(unordered, reached(first, second)), negation(areAtomic(first, second)));
    if (usesPhases(first, second)) {
      const Phases::Meeting meeting = phases_.meetingOf(first, second);
      Substitution inStep;
      for (const Term counter : std::span(first.counters).first(meeting.loopsInStep()))
        if (!order_.isScheduled()) inStep.add(pair_.second(counter), counter);
      unordered = both(inStep(unordered), iterationsThatMeet(first, meeting));
      bytes = {inStep(bytes.distance), bytes.firstSize, inStep(bytes.secondSize)};
      meet = bytes.holds();
    }
    unordered = both(unordered, pair_.ticketFacts(both(unordered, meet)));
    unordered = both(unordered, relatedPart(launch_.hostGuard, both(unordered, meet)));
    const Term brief = withoutLongTests(unordered, meet);
    if (isRefuted(brief, meet)) return;
    const Term left = order_.unordered(Certainty::Possibly, pair_, first, second);
    unordered = both(unordered, left);
    if (isRefuted(both(brief, left), meet) || isRefuted(unordered, meet)) return;
    // Code that runs only with a negative size was written for one.
    if (const Term usual = both(unordered, sizesAreNotNegative(unordered, meet, launch_.hostGuard));
        usual != unordered && !isRefuted(usual, context_.terms().constant(1)))
      unordered = usual;
    const std::uint64_t start = context_.solver().work();
    if (isSettled(unordered, bytes) ||
        handler_.decide({launch_, pair_, first, second, unordered, bytes}))
      return;
    effort_.wasted += context_.solver().work() - start;
    ++effort_.attempts[places];
  }

  Context &context_;
  const Launch &launch_;
  Effort &effort_;
  Pair pair_;
  HappensBefore &order_;
  Phases phases_;
  Positions positions_;
  /// The shared memory that other groups of a cluster access.
  std::set<ObjectId> visited_;
  /// Whether this search is for the pairs of two plain bundles, or for all the others.
  bool takesPlain_;
  bool hasBarrierUnderData_ = std::ranges::any_of(launch_.barriers, [](const Barrier &barrier) {
    return !barrier.counters.empty() && barrier.guard.has(trait::Data | trait::Lost);
  });
  std::uint64_t workLimit_;
  const ConflictHandler &handler_;
  bool isComplete_ = true;
};

} // namespace

Use useOf(const Site *site) {
  const Site *outermost = site;
  while (outermost->caller) outermost = outermost->caller;
  return {site->place, outermost->place};
}

bool findConflicts(Context &context, const Launch &launch, Effort &effort,
                   const ConflictHandler &handler) {
  bool isComplete = true;
  const std::uint64_t limit = context.solver().work() + MaxWork;
  // The hard pairs go last, so that they cannot use up the work that the easy ones need.
  for (const bool takesPlain : {true, false}) {
    const auto search = [&](Pair pair) {
      isComplete &=
          Search(context, launch, effort, std::move(pair), takesPlain, limit, handler).run();
    };
    for (const Pair::Kind kind : {Pair::Kind::SameGroup, Pair::Kind::OtherGroups})
      search({context, launch, kind});
    if (context.orderOf(launch).isScheduled()) search(Pair::ofOneItem(context, launch));
  }
  return isComplete;
}

} // namespace hetcheck
