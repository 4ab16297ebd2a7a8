// divergent-barrier: only part of a group reaches a barrier or a collective, or a wait cannot end.
#include "Common/Wording.h"
#include "EachCheck.h"
#include "hetcheck/Analysis/HappensBefore.h"
#include "hetcheck/Verdict/Judge.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck {
namespace {

/// The sizes that no caller can be trusted to keep round. A test of a global id would be pointless
/// if its bound were always a multiple of the group, and nobody chooses a length that is data. What
/// a whole program computes in a way that was not followed is one number, which may be round.
///   if (i < n) { tile[t] = in[i]; barrier(); }
std::vector<Term> raggedSizes(const Launch &launch, const Barrier &barrier, bool isMain) {
  std::vector<Term> sizes;
  for (const Term count : launch.gridSize)
    if (isMain) std::ranges::copy(symbolsOf(count), std::back_inserter(sizes));
  visit(barrier.guard, [&](Term test) {
    if (test.op() != Op::NonNegative) return test.op() == Op::And || test.op() == Op::Or;
    for (const auto &[coefficient, bound] : summandsOf(test.operand(0)))
      if (isUnknown(bound, trait::Data) ||
          (barrier.width == 0 && test.has(trait::Item) && test.has(trait::Group) &&
           !bound.has(trait::Varying | trait::Size | (isMain ? trait::HostLost : 0))))
        sizes.push_back(bound);
    return false;
  });
  return sizes;
}

/// That the first work-item goes on to load from shared memory what only the second, which has
/// returned, would have stored.
///   if (i >= n) return;
///   partial[t] = in[i];   __syncthreads();   partial[t] += partial[t + step];
Term missesStore(Context &context, const Launch &launch, const Barrier &barrier, Pair &pair,
                 Term split) {
  constexpr std::size_t MaxLoads = 32;
  // The one place where each work-item stores to an array; null if it may store elsewhere,
  // or without having made that store.
  std::map<ObjectId, const Access *> slots;
  Term misses = barrier.guard.terms().constant(0);
  std::size_t loads = 0;
  for (const Access &access : launch.accesses) {
    if (context.object(access.object).space != Space::Shared || access.byLibrary) continue;
    const auto slot = writes(access.kind) ? slots.try_emplace(access.object, &access).first
                                          : slots.find(access.object);
    const Access *store = slot == slots.end() ? nullptr : slot->second;
    if (store && writes(access.kind) &&
        (access.offset != store->offset || both(access.guard, store->guard) != access.guard))
      slot->second = nullptr;
    if (!store || writes(access.kind) || access.order < barrier.order ||
        store->guard != barrier.guard || store->offset.has(trait::Counter) ||
        access.offset.has(trait::Data | trait::Lost) || ++loads > MaxLoads)
      continue;
    Term missed = both(access.guard, eq(access.offset, pair.second(store->offset)));
    // The first has made that store too.
    missed = both(missed, ne(access.offset, store->offset));
    // One that has only left the loop has stored in its earlier rounds.
    for (const Term counter : store->counters) missed = both(missed, negation(counter));
    if (!context.solver().refutes(both(split, missed))) misses = either(misses, missed);
  }
  return misses;
}

/// Whether it holds ids to a bound that is not known, which may be meant to fill whole groups.
bool isFreeBound(Term test) {
  return test.op() == Op::NonNegative && test.has(trait::Item) &&
         test.has(trait::Parameter | trait::Lost) && !test.has(trait::Data) &&
         std::ranges::none_of(summandsOf(test.operand(0)), [](const Summand &summand) {
           return summand.monomial.has(trait::Item) &&
                  summand.monomial.has(trait::Lost | trait::Real);
         });
}

/// The tests around `barrier` and all that may follow it. A work-item that fails one is done.
///   if (column < n) { tile[t] = in[column];   __syncthreads();   out[column] = tile[t ^ 1]; }
Term testsOfAllFrom(const Launch &launch, const Barrier &barrier) {
  return keepConjuncts(barrier.guard, [&](Term test) {
    const auto isPastOrInside = [&](const auto &step) {
      return (step.order < barrier.order && (step.counters.empty() || barrier.counters.empty())) ||
             std::ranges::count(conjuncts(step.guard), test) != 0;
    };
    return !test.has(trait::Counter) && std::ranges::all_of(launch.barriers, isPastOrInside) &&
           std::ranges::all_of(launch.accesses, isPastOrInside);
  });
}

Ruling findDivergence(Context &context, const Launch &launch, const Barrier &barrier, Pair &pair) {
  Term split = both(pair.exists(), both(barrier.guard, negation(pair.second(barrier.guard))));
  if (barrier.width != 0) split = both(split, pair.shareTile(barrier.width));
  const Term host = relatedPart(launch.hostGuard, split);
  split = both(split, host);
  if (split.is(0) || context.solver().refutes(split)) return {Answer::Unsat};
  const HostRun &run = context.runOf(launch);
  const Traits ids = barrier.wholeGrid ? trait::Item | trait::Group : trait::Item;
  Fault fault{.run = &run,
              .launch = &launch,
              .reached = split,
              .bad = context.terms().constant(1),
              .alive = both(both(host, pair.exists()), barrier.guard),
              .ids = ids,
              .raggedSizes = raggedSizes(launch, barrier, run.isMain)};
  // Each test is there because some work-item may fail it.
  for (const Term test : conjuncts(barrier.guard))
    if (test.has(ids)) fault.alsoAlive.push_back(both(both(host, launch.facts), negation(test)));
  if (!launch.exitLeavesBarriers || barrier.wholeGrid || barrier.needsAll)
    return judge(context, fault);
  // The device lets the others go on without a thread that has ended, or will before it waits.
  const bool mayEnd =
      !run.isMain && std::ranges::all_of(launch.barriers, [&](const Barrier &other) {
        return other.order < barrier.order || other.guard.has(trait::Item);
      });

  const Term misses = missesStore(context, launch, barrier, pair, split);
  const Term stays = barrier.exited ? negation(pair.second(barrier.exited)) : fault.bad;
  if (!misses.is(0)) {
    Fault missing = fault;
    missing.surelyReached = both(split, misses);
    if (Ruling ruling = judge(context, missing); ruling.isCertain()) return ruling;
  }
  fault.needs = {{stays, Doubt::Returned}};
  if (mayEnd && std::ranges::any_of(conjuncts(barrier.guard), isFreeBound)) {
    fault.doubt = Doubt::Returned;
    fault.needs.front().holds = both(stays, pair.second(testsOfAllFrom(launch, barrier)));
  }
  return judge(context, fault);
}

/// Only a cooperative launch has all its groups running at once.
///   shift<<<4, 256>>>(a);                        // `shift` calls this_grid().sync()
bool checkGridCanMeet(CheckContext &context, const Launch &launch) {
  const auto barrier = std::ranges::find_if(launch.barriers, &Barrier::wholeGrid);
  if (launch.isCooperative || barrier == launch.barriers.end()) return false;
  const Term own = both(launch.facts, barrier->guard);
  const Term reached = both(own, relatedPart(launch.hostGuard, own));
  const Ruling ruling = judge(context, {.run = &context.runOf(launch),
                                        .launch = &launch,
                                        .reached = reached,
                                        .bad = context.terms().constant(1),
                                        .alive = reached,
                                        .ids = trait::Item | trait::Group});
  if (!ruling.isFound()) {
    context.ledger().doubt(launch, "it may synchronise a grid that was not launched for that");
    return false;
  }
  Finding finding = findingOf(
      "divergent-barrier", barrier->site->place,
      fmt::format("{} cannot complete, because the launch is not cooperative", barrier->name));
  addCallChain(finding, barrier->site);
  addLaunchNote(finding, context.program(), launch, ruling.witness);
  finding.notes.push_back(
      {barrier->site->place, "use a cooperative launch, or end the kernel here and start another"});
  context.ledger().report(&launch, std::move(finding), ruling);
  return ruling.isCertain();
}

/// True if a wait certainly never ends.
///   mbarrier_init(&empty, 64);   ...   if (lane == 0) arrive(&empty);       // 2 of 64 arrive
bool checkWaitsEnd(CheckContext &context, const Launch &launch) {
  const std::optional<Hang> hang = context.orderOf(launch).hang();
  if (!hang) return false;
  // One wrapper serves all of a program's waits.
  const Site *site =
      hang->setUp ? inCommonFunction(hang->wait->site, hang->setUp->site) : hang->wait->site;
  Finding finding = findingOf(
      "divergent-barrier", site->place,
      fmt::format("{} never gets past {}: {}",
                  describeItem(launch, hang->witness, launch.localId, launch.groupId, false),
                  hang->wait->name, hang->lack));
  addCallChain(finding, site);
  if (hang->setUp) {
    finding.notes.push_back({hang->setUp->site->place, "the barrier is set up here", true});
    addCallChain(finding, hang->setUp->site);
  }
  addLaunchNote(finding, context.program(), launch, hang->witness);
  const Doubt doubt = hang->needsBlockSize ? Doubt::BlockSize
                      : hang->needsInputs  ? Doubt::Inputs
                                           : Doubt::None;
  context.ledger().report(&launch, std::move(finding), doubt);
  if (doubt == Doubt::BlockSize) context.explain(launch);
  return doubt == Doubt::None;
}

} // namespace

bool checkDivergentBarrier(CheckContext &context, const Launch &launch) {
  Pair inGroup(context, launch, Pair::Kind::SameGroup, true);
  Pair inGrid(context, launch, Pair::Kind::OtherGroups, true);
  std::set<std::tuple<std::uint32_t, unsigned, bool>> seen;
  bool isFaulty = checkGridCanMeet(context, launch);
  for (const Barrier &barrier : launch.barriers) {
    if (!seen.emplace(barrier.guard.id(), barrier.wholeGrid ? ~0U : barrier.width, barrier.needsAll)
             .second)
      continue;
    for (Pair *pair : {&inGroup, &inGrid}) {
      if (pair == &inGrid && !barrier.wholeGrid) continue;
      const Ruling ruling = findDivergence(context, launch, barrier, *pair);
      if (!ruling.isFound() && ruling.isExcused())
        context.ledger().assume(launch, ruling.conditions);
      else if (!ruling.isFound())
        context.ledger().doubt(
            launch, fmt::format("could not decide whether all reach the barrier at line {}",
                                barrier.site->place.line));
      if (!ruling.isFound() && ruling.answer != Answer::Unsat)
        context.ledger().leaveOpen(launch, "divergent-barrier", barrier.site);
      if (!ruling.isFound()) continue;
      Finding finding =
          findingOf("divergent-barrier", barrier.site->place,
                    fmt::format("{} reaches {}, but {} does not",
                                describeItem(launch, ruling.witness, launch.localId, launch.groupId,
                                             barrier.guard.has(trait::Group)),
                                barrier.name,
                                describeItem(launch, ruling.witness, pair->second(launch.localId),
                                             pair->second(launch.groupId), pair == &inGrid)));
      addCallChain(finding, barrier.site);
      addLaunchNote(finding, context.program(), launch, ruling.witness);
      finding.notes.push_back(
          {barrier.site->place,
           fmt::format(
               "move it to where every {} of the {} gets, and guard only the work around it",
               itemWord(launch),
               barrier.wholeGrid    ? "grid"
               : barrier.width != 0 ? "tile"
                                    : groupWord(launch))});
      prescribe(finding, remedy::Hoist{&launch, barrier.site});
      isFaulty |= ruling.isCertain();
      context.ledger().report(&launch, std::move(finding), ruling);
    }
  }
  context.ledger().discharge(launch, Obligation::Barriers);
  return isFaulty || checkWaitsEnd(context, launch);
}

} // namespace hetcheck
