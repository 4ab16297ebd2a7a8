#include "hetcheck/Analysis/HiddenOrder.h"

#include <algorithm>

namespace hetcheck {
namespace {

/// Whether a barrier of the group follows the call and leads both accesses. No lock that the call
/// took can then keep the group's work-items apart.
///   const int rows = image.rows();   __syncthreads();   scan[t] += scan[t - 1];
bool isBehindBarrier(const Conflict &conflict, const Gap &gap) {
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  const auto [early, late] = std::minmax(first.order, second.order);
  return gap.isValue && pair.kind() == Pair::Kind::SameGroup && first.counters == second.counters &&
         std::ranges::any_of(launch.barriers, [&](const Barrier &barrier) {
           return barrier.fencesShared && barrier.fencesGlobal && barrier.order < early &&
                  barrier.counters == first.counters &&
                  (gap.order <= barrier.order || gap.order > late) &&
                  assuming(barrier.guard, first.guard).is(1) &&
                  assuming(barrier.guard, second.guard).is(1);
         });
}

/// Whether two pointers lead into one object only if the host's inputs happen to choose alike for
/// both, as two indices into a table of buffers may, or by a value that it lost.
bool areOneByChance(const Conflict &conflict) {
  const auto traitsOf = [](const Access &access) {
    return access.isTarget ? access.isTarget.traits() & trait::Parameter : 0;
  };
  const Traits first = traitsOf(conflict.first);
  const Traits second = traitsOf(conflict.second);
  return conflict.first.isTarget != conflict.second.isTarget &&
         ((first != 0 && second != 0) || ((first | second) & trait::HostLost) != 0);
}

/// The outermost values from data, or lost ones, that `term` uses.
std::vector<Term> dataIn(Term term) {
  std::vector<Term> values;
  visit(term, [&](Term part) {
    const bool isValue = isUnknown(part, trait::Data | trait::Lost);
    if (isValue) values.push_back(part);
    return !isValue && part.has(trait::Data | trait::Lost);
  });
  return values;
}

/// What decides whether `access` is made, or lies behind a barrier, and does not decide `other`.
std::vector<Term> dataOfOwnTests(const Access &access, const Access &other) {
  std::vector<Term> tests = conjuncts(access.guard);
  std::erase_if(tests, [theirs = conjuncts(other.guard)](Term test) {
    return std::ranges::count(theirs, test) != 0;
  });
  for (const Summand &barrier : summandsOf(access.clocks[SharedClock] - other.clocks[SharedClock]))
    if (barrier.monomial.range().high == 1 &&
        contains(access.clocks[SharedClock], barrier.monomial))
      tests.push_back(barrier.monomial);
  std::vector<Term> values;
  for (const Term test : tests) std::ranges::copy(dataIn(test), std::back_inserter(values));
  return values;
}

/// A vote, a count or a flag that the group has worked out, which the model leaves free.
bool isDerived(Term value) { return isUnknown(value, trait::Derived | trait::Rewritten); }

//   if (hit) winner = t;               any = __syncthreads_or(hit);
//   if (!any) use(winner);
bool mayExclude(const Access &access, const Access &other) {
  const std::vector<Term> theirs = dataOfOwnTests(other, access);
  return std::ranges::any_of(dataOfOwnTests(access, other), [&](Term value) {
    return !value.has(trait::Item) && (isDerived(value) || value.has(trait::Lost)) &&
           std::ranges::any_of(theirs, [&](Term their) { return their != value; });
  });
}

//   const unsigned hits = __ballot_sync(~0U, hit);
//   if (hit && __popc(hits) == 1) *where = t;
bool mayElectOne(const Access &store) {
  const std::vector<Term> values = dataIn(store.guard);
  return store.kind == AccessKind::Write &&
         std::ranges::any_of(values, [](Term value) { return value.has(trait::Item); }) &&
         std::ranges::any_of(values, [](Term value) {
           return isUnknown(value, trait::Derived) || (isDerived(value) && !value.has(trait::Item));
         });
}

/// Spare work-items that are sent to the last element may have been given its inputs too, by way of
/// shared memory, whose contents the model does not trace.
///   const int row = min(first + t, rows - 1);   tile[t] = in[row];   ...   out[row] = f(tile[t]);
bool mayCopyLastItem(const Access &store) {
  bool isClamped = false;
  visit(store.offset, [&](Term part) {
    isClamped |= part.op() == Op::Ite && part.has(trait::Item) && part.has(trait::Parameter);
    return !isClamped;
  });
  bool isTraced = bool(store.value);
  if (isTraced)
    visit(store.value, [&](Term part) {
      return isTraced &= !isUnknown(part, trait::Rewritten | trait::Derived | trait::Lost) &&
                         !(part.has(trait::Real) && part.has(trait::Data));
    });
  return isClamped && !isTraced;
}

/// Whether the launch has a fence, an acquire or a release whose scope holds both work-items.
bool hasFence(const Conflict &conflict) {
  const auto isWide = [&](Scope scope) {
    return conflict.pair.kind() == Pair::Kind::SameGroup || scope == Scope::Device;
  };
  return std::ranges::any_of(conflict.launch.fences, isWide, &Fence::scope) ||
         std::ranges::any_of(conflict.launch.accesses, [&](const Access &access) {
           return (access.atomicity.acquires || access.atomicity.releases) && isWide(access.scope);
         });
}

/// The one atomic that follows the store, and whose result may decide whether the load is made.
const Access *signalOf(const Conflict &conflict) {
  const auto &[launch, pair, store, load, unordered, overlap] = conflict;
  const Term awaited = keepConjuncts(load.guard, [](Term test) { return test.has(trait::Polled); });
  if (pair.kind() != Pair::Kind::OtherGroups || writes(load.kind) || load.afterSpin ||
      store.guard.has(trait::Polled) || awaited.is(1) || awaited.has(trait::Item) ||
      std::ranges::any_of(launch.gaps, &Gap::maySynchronise))
    return nullptr;
  const Access *signal = nullptr;
  for (const Access &access : launch.accesses) {
    if (!isAtomic(access.kind) || access.offset.has(trait::Item) || access.order >= load.order)
      continue;
    // With several, it is not known which one the load has waited for.
    if (signal) return nullptr;
    signal = &access;
  }
  return signal && signal->order > store.order && signal->counters.empty() ? signal : nullptr;
}

} // namespace

const Gap *gapBefore(const Conflict &conflict) {
  for (const Gap &gap : conflict.launch.gaps)
    if (gap.maySynchronise && (gap.mayPrecede(conflict.first) || gap.mayPrecede(conflict.second)) &&
        !isBehindBarrier(conflict, gap))
      return &gap;
  return nullptr;
}

Doubt doubtAbout(const Conflict &conflict, bool coversPolling) {
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  if (areOneByChance(conflict)) return Doubt::OnePointer;
  const bool inGroup = pair.kind() == Pair::Kind::SameGroup;
  const bool Access::*const followsSpin = inGroup ? &Access::rightAfterSpin : &Access::afterSpin;
  if (!coversPolling && (first.*followsSpin || second.*followsSpin)) return Doubt::Polling;
  // What both have seen in one atomic value cannot put the one before the other.
  const Term other = pair.second(second.guard);
  if (hasFence(conflict) && !earlySignal(conflict) &&
      (assuming(first.guard, other).has(trait::Polled) ||
       assuming(other, first.guard).has(trait::Polled)))
    return Doubt::Fence;
  if (inGroup && (&first == &second ? mayElectOne(first)
                                    : mayExclude(first, second) || mayExclude(second, first)))
    return Doubt::JointTests;
  if (writes(second.kind) && first.offset == second.offset && mayCopyLastItem(first))
    return Doubt::SameValue;
  return Doubt::None;
}

Term isUnorderedInWarp(const Conflict &conflict) {
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  Terms &terms = unordered.terms();
  if (pair.kind() != Pair::Kind::SameGroup || launch.warpSize == 0 || pair.isOneItem() ||
      first.flight > Flight::Copy || second.flight > Flight::Copy)
    return terms.constant(1);
  const Term own = first.clocks[ShuffleClock];
  const Term other = pair.second(second.clocks[ShuffleClock]);
  Term apart = writes(second.kind) ? terms.constant(0) : lt(own, other);
  const Term lane = floorMod(pair.second(launch.linearLocalId()), terms.constant(launch.warpSize));
  for (const WarpOp &op : launch.warpOps)
    if (!op.result && !(op.mask.isConstant() && op.mask.value() >= UINT32_MAX))
      apart = both(apart, negation(floorMod(floorDiv(op.mask, pow2(lane)), terms.constant(2))));
  Term plain = either(eq(own, other), apart);
  for (unsigned clock = Tile2Clock; clock <= Tile64Clock; ++clock)
    if (first.clocks[clock].has(trait::Item) || second.clocks[clock].has(trait::Item))
      plain = both(plain, both(eq(first.clocks[clock], pair.second(first.clocks[clock])),
                               eq(second.clocks[clock], pair.second(second.clocks[clock]))));
  return either(plain, negation(pair.shareTile(launch.warpSize)));
}

const Access *earlySignal(const Conflict &conflict) {
  const Access *signal = signalOf(conflict);
  return signal && signal->clocks == conflict.first.clocks ? signal : nullptr;
}

const Access *unfencedSignal(const Conflict &conflict) {
  return hasFence(conflict) ? nullptr : signalOf(conflict);
}

} // namespace hetcheck
