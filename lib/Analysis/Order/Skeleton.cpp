#include "Skeleton.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::order {
namespace {

using Kind = Sync::Kind;
using Change = Atomicity::Change;

template <typename Item> bool has(const std::vector<Item> &items, const Item &item) {
  return std::ranges::find(items, item) != items.end();
}

void addOnce(std::vector<Term> &terms, Term term) {
  if (!term.isConstant() && !has(terms, term)) terms.push_back(term);
}

Int commonDivisor(Int a, Int b) { return b == 0 ? std::max(a, -a) : commonDivisor(b, a % b); }

/// Calls `found` for the largest pieces of a term that have none of `varying`. A comparison sees of
/// its fixed piece only the quotient by the step of the rest.
///   for (int k = 0; k < n; k += 16)              // the same for each n from 17 to 32
void forFixedPieces(Term whole, Traits varying, const std::function<void(Feature)> &found) {
  const auto varies = [&](Term term) { return term.has(varying) || term.node().open; };
  visit(whole, [&](Term term) {
    if (!varies(term)) return found({term}), false;
    const bool isBound = term.op() == Op::NonNegative;
    const Term sum = isBound ? term.operand(0) : term;
    if (sum.op() != Op::Sum) return true;
    Term fixed = sum.terms().constant(sum.value());
    Int step = 0;
    for (const auto &[coefficient, monomial] : summandsOf(sum))
      if (varies(monomial)) {
        step = commonDivisor(step, coefficient);
        forFixedPieces(monomial, varying, found);
      } else {
        fixed = fixed + monomial * coefficient;
      }
    if (!isBound) return found({fixed - fixed.value()}), false;
    const Interval rest = floorDiv(sum - fixed, sum.terms().constant(step)).range();
    fixed = floorDiv(fixed, sum.terms().constant(step));
    found({fixed - fixed.value(), {-rest.high - 1 - fixed.value(), -rest.low - fixed.value()}});
    return false;
  });
}

bool isCondition(Term term) { return term.op() >= Op::IsZero && term.op() <= Op::Or; }

/// A test and its opposite tell the same things apart.
bool areAlike(Term one, Term other) {
  return one == other || (isCondition(one) && negation(one) == other);
}

bool isLoaded(Term term) { return term.op() == Op::Apply && !term.declaration().rule; }

bool mayMeet(const Access &access, const Sync &poll) {
  const Interval own = access.offset.range();
  const Interval flag = poll.offset.range();
  return access.object == poll.object && own.low < flag.high + poll.bytes &&
         flag.low < own.high + access.size.range().high;
}

} // namespace

bool isUndirected(const Sync &sync) {
  return sync.kind == Kind::Commit || sync.kind == Kind::Finish || sync.kind == Kind::WarpBarrier ||
         (sync.kind == Kind::NumberedWait && !sync.offset);
}

void Parts::add(Term term) {
  if (!term) return;
  visit(term, [&](Term part) {
    constexpr Traits Opaque = trait::Lost | trait::Ticket | trait::Derived | trait::Rewritten;
    if (isUnknown(part, Opaque) || (isLoaded(part) && part.has(trait::Item | trait::Counter)))
      areKnown = false;
    return areKnown;
  });
  if (!areKnown) return;
  for (const Term test : term.op() == Op::And ? conjuncts(term) : std::vector{term}) {
    forFixedPieces(test, trait::Counter, [&](const Feature &piece) { addRole(piece.term); });
    forFixedPieces(test, trait::Counter | trait::Item, [&](const Feature &piece) { add(piece); });
  }
}

void Parts::addRole(Term role) {
  if (role.has(trait::Item) &&
      std::ranges::none_of(roles, [&](Term known) { return areAlike(role, known); }))
    roles.push_back(role);
}

void Parts::add(const Feature &feature) {
  if (feature.term.isConstant()) return;
  const auto known = std::ranges::find_if(
      features, [&](const Feature &each) { return areAlike(feature.term, each.term); });
  if (known == features.end()) return features.push_back(feature);
  known->told = {std::min(known->told.low, feature.told.low),
                 std::max(known->told.high, feature.told.high)};
}

bool Parts::cover(const Parts &other) const {
  Parts all = *this;
  for (const Term role : other.roles) all.addRole(role);
  for (const Feature &feature : other.features) all.add(feature);
  return other.areKnown && all.roles.size() == roles.size() &&
         std::ranges::equal(all.features, features, [](const Feature &one, const Feature &two) {
           return one.told.low == two.told.low && one.told.high == two.told.high;
         });
}

Term Feature::clamped() const {
  Term value = term;
  if (told.low > std::max(term.range().low, -Unbounded))
    value = maximum(value, term.terms().constant(told.low));
  if (told.high < std::min(term.range().high, Unbounded))
    value = minimum(value, term.terms().constant(told.high));
  return value;
}

std::vector<Term> Parts::inputs() const {
  std::vector<Term> found;
  for (const Feature &feature : features)
    visit(feature.term, [&](Term part) {
      const bool isInput = isLoaded(part) || (part.op() == Op::Symbol && !part.node().open);
      if (isInput && !(part.op() == Op::Symbol && part.has(trait::Group))) addOnce(found, part);
      return !isInput;
    });
  return found;
}

Skeleton::Skeleton(const Context &context, const Launch &launch, bool takesFlags) : launch(launch) {
  for (const Sync &sync : launch.syncs) {
    if (sync.kind == Kind::WarpBarrier || (sync.kind == Kind::Poll && !takesFlags)) continue;
    if (sync.peer || sync.kind == Kind::ClusterArrive) reach = std::max(reach, Reach::Cluster);
    if (sync.kind == Kind::Poll && context.object(sync.object).space != Space::Shared)
      reach = Reach::Grid;
    hasFlags |= sync.kind == Kind::Poll;
    countsInputs |= sync.kind < Kind::Wait && sync.amount.has(trait::Parameter | trait::Data);
    countsInputs |= (sync.kind == Kind::NumberedArrive || sync.kind == Kind::NumberedWait) &&
                    sync.amount && sync.amount.has(trait::Parameter | trait::Data);
    keep(sync);
  }
  if (std::ranges::any_of(launch.accesses, [](const Access &access) { return bool(access.peer); }))
    reach = std::max(reach, Reach::Cluster);
  if (reach == Reach::Cluster && !launch.clusterSize[0]) obstacle = "clusters of an unknown size";
  if (hasFlags) addFlags();
  if (reach == Reach::Grid)
    for (const Term size : launch.gridSize) parts.add(size);

  // With all groups running, a loop of barriers would multiply the work, and orders nothing new.
  const bool mayAddLoops = reach != Reach::Grid;
  for (const Barrier &barrier : launch.barriers)
    if (barrier.wholeGrid && reach == Reach::Grid)
      keep({barrier, Kind::GridBarrier, barrier.name});
    else if (barrier.fencesShared || barrier.wholeGrid)
      addPlain({barrier, Kind::NumberedWait, barrier.name}, barrier, mayAddLoops);
    else
      hasLooseWarpBarrier |= barrier.width != launch.warpSize;
  for (const Sync &sync : launch.syncs)
    if (sync.kind == Kind::WarpBarrier) addPlain(sync, sync, mayAddLoops);
  std::ranges::sort(syncs, {}, &Sync::order);
  std::ranges::sort(loops, {}, &Loop::order);
  thinWarpBarriers();
}

// Of a row of them, as `ldmatrix` makes, those in the middle order only what the clocks order too.
void Skeleton::thinWarpBarriers() {
  std::vector<std::uint32_t> starts;
  for (const Access &access : launch.accesses)
    if (access.flight != Flight::None) starts.push_back(access.order);
  std::ranges::sort(starts);
  std::vector<Sync> kept;
  for (std::size_t index = 0; index < syncs.size(); ++index) {
    const auto isAlike = [&](const Sync &other) {
      return other.kind == Kind::WarpBarrier && other.guard == syncs[index].guard &&
             other.counters == syncs[index].counters;
    };
    if (index == 0 || index + 1 == syncs.size() ||
        !std::ranges::all_of(std::span(syncs).subspan(index - 1, 3), isAlike) ||
        std::ranges::lower_bound(starts, kept.back().order) !=
            std::ranges::lower_bound(starts, syncs[index + 1].order))
      kept.push_back(syncs[index]);
  }
  syncs = std::move(kept);
}

void Skeleton::addFlags() {
  for (const Fence &fence : launch.fences) {
    Sync sync{fence, Kind::Fence, "a fence"};
    sync.scope = fence.scope;
    keep(std::move(sync));
  }
  for (const Access &access : launch.accesses) {
    const auto poll = std::ranges::find_if(launch.syncs, [&](const Sync &sync) {
      return sync.kind == Kind::Poll && mayMeet(access, sync);
    });
    const Atomicity &atomic = access.atomicity;
    if (poll == launch.syncs.end() || !writes(access.kind) || atomic.change == Change::None)
      continue;
    const bool isPlain = !isAtomic(access.kind);
    Sync sync{access, atomic.change == Change::Add ? Kind::Add : Kind::Set, "the store to the flag",
              isPlain ? access.value : atomic.operand};
    sync.object = access.object;
    sync.offset = access.offset;
    sync.bytes = poll->bytes;
    sync.scope = atomic.releases ? access.scope : Scope::WorkItem;
    if (!sync.amount || !access.size.is(poll->bytes) || access.peer ||
        (!isPlain && atomic.change == Change::Unknown))
      obstacle = fmt::format("what line {} does to a flag", access.site->place.line);
    keep(std::move(sync));
  }
}

void Skeleton::addPlain(Sync barrier, const Step &source, bool mayAddLoops) {
  const Parts own = partsOf(barrier);
  const std::vector<Term> known = parts.inputs();
  const auto isKnown = [&](Term input) {
    return has(known, input) ||
           std::ranges::any_of(launch.blockSize, [&](Term size) { return contains(size, input); });
  };
  if (own.areKnown && std::ranges::all_of(own.inputs(), isKnown) &&
      (mayAddLoops || loopsAround(barrier).size() == barrier.counters.size()))
    keep(std::move(barrier));
  else if (barrier.kind == Kind::WarpBarrier)
    hasLooseWarpBarrier = true;
  else
    looseBarriers.push_back(&source);
}

Term Skeleton::beyondTrips(Term guard) const {
  return keepConjuncts(
      guard, [&](Term test) { return std::ranges::count(launch.loops, test, &Loop::test) == 0; });
}

Parts Skeleton::partsOf(const Sync &sync) const {
  Parts own;
  own.add(beyondTrips(sync.guard));
  // Operands tell apart only the work-items that get there.
  const Term gate = keepConjuncts(
      sync.guard, [](Term test) { return test.has(trait::Item) && !test.has(trait::Counter); });
  for (const Term operand : {sync.amount, sync.offset, sync.peer})
    if (operand)
      own.add(operand.has(trait::Item) && !operand.has(trait::Counter)
                  ? ite(gate, operand, gate.terms().constant(0))
                  : operand);
  for (const Term counter : sync.counters) {
    const auto loop = std::ranges::find(launch.loops, counter, &Loop::counter);
    own.areKnown &= loop != launch.loops.end();
    if (!own.areKnown) break;
    own.add(beyondTrips(loop->guard));
    own.add(loop->trips);
  }
  return own;
}

void Skeleton::keep(Sync sync) {
  const Parts own = partsOf(sync);
  if (!own.areKnown && obstacle.empty())
    obstacle = fmt::format("how {} at line {} depends on data or on lost values", sync.name,
                           sync.site->place.line);
  for (const Term role : own.roles) parts.addRole(role);
  for (const Feature &feature : own.features) parts.add(feature);
  for (const Loop &loop : launch.loops)
    if (has(sync.counters, loop.counter) && !has(loops, &loop)) loops.push_back(&loop);
  syncs.push_back(std::move(sync));
}

std::vector<const Loop *> Skeleton::loopsAround(const Step &step) const {
  std::vector<const Loop *> around;
  for (const Term counter : step.counters) {
    const auto loop = std::ranges::find(loops, counter, &Loop::counter);
    if (loop == loops.end()) break;
    around.push_back(*loop);
  }
  return around;
}

bool Skeleton::determines(Term term) const {
  Parts own;
  own.add(isCondition(term) ? beyondTrips(term) : term);
  if (reach == Reach::Grid)
    std::erase_if(own.features,
                  [](const Feature &piece) { return !piece.term.has(~trait::Group); });
  return parts.cover(own) && std::ranges::all_of(symbolsOf(term), [&](Term symbol) {
           return !symbol.has(trait::Counter) ||
                  std::ranges::count(loops, symbol, &Loop::counter) != 0;
         });
}

bool Skeleton::isFlag(const Access &access) const {
  return std::ranges::any_of(
      syncs, [&](const Sync &sync) { return sync.kind == Kind::Poll && mayMeet(access, sync); });
}

} // namespace hetcheck::order
