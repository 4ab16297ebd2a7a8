// divergent-barrier: only part of a group reaches a barrier or a collective.
#include "KernelChecks.h"
#include "Pair.h"
#include "Wording.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

/// A caller that is not seen may well keep sizes to whole warps and groups to one row; and to whole
/// blocks, where the device would let the spare threads leave.
Question::Bounds boundsFor(Context &context, const Launch &launch, const Barrier &barrier) {
  const bool isMain = context.runOf(launch).isMain;
  const bool isFlat =
      !launch.blockSize[1].has(trait::Size) && !launch.blockSize[2].has(trait::Size);
  const bool mayLeave =
      launch.exitLeavesBarriers && std::ranges::all_of(launch.barriers, [&](const Barrier &other) {
        return other.order < barrier.order || other.guard.has(trait::Item);
      });
  if (barrier.width == 0 && isFlat && (isMain || !mayLeave)) return Question::Bounds::Ragged;
  return isMain ? Question::Bounds::Round : Question::Bounds::Aligned;
}

Evidence findDivergence(Context &context, const Launch &launch, const Barrier &barrier,
                        Pair &pair) {
  Term split = both(pair.exists(), both(barrier.guard, negation(pair.second(barrier.guard))));
  if (barrier.width != 0) split = both(split, pair.shareTile(barrier.width));
  split = both(split, relatedPart(launch.hostGuard, split));
  if (split.is(0) || context.solver().refutes(split)) return {Answer::Unsat};
  const Term stayed = launch.exitLeavesBarriers && barrier.exited && !barrier.wholeGrid
                          ? negation(pair.second(barrier.exited))
                          : context.terms().constant(1);
  Evidence evidence = examine(context, {both(split, stayed),
                                        context.terms().constant(1),
                                        &context.runOf(launch),
                                        &launch,
                                        {},
                                        boundsFor(context, launch, barrier)});
  if (evidence.answer != Answer::Unsat || stayed.is(1)) return evidence;
  Solution solution = context.solver().solve(split);
  return {solution.answer, std::move(solution.witness), Confidence::Possible,
          "the device waits for threads that have returned"};
}

} // namespace

bool checkDivergentBarrier(Context &context, const Launch &launch) {
  Pair inGroup(context, launch, Pair::Kind::SameGroup, true);
  Pair inGrid(context, launch, Pair::Kind::OtherGroups, true);
  std::set<std::pair<std::uint32_t, unsigned>> seen;
  bool isFaulty = false;
  for (const Barrier &barrier : launch.barriers) {
    if (!seen.emplace(barrier.guard.id(), barrier.wholeGrid ? ~0U : barrier.width).second) continue;
    for (Pair *pair : {&inGroup, &inGrid}) {
      if (pair == &inGrid && !barrier.wholeGrid) continue;
      const Evidence evidence = findDivergence(context, launch, barrier, *pair);
      if (evidence.answer == Answer::Unknown)
        context.doubt(launch,
                      fmt::format("could not decide whether all reach the barrier at line {}",
                                  barrier.site->place.line));
      if (!evidence.isFound()) continue;
      Finding finding{
          "divergent-barrier", Confidence::Certain, barrier.site->place,
          fmt::format("{} reaches {}, but {} does not",
                      describeItem(launch, evidence.witness, launch.localId, launch.groupId,
                                   barrier.guard.has(trait::Group)),
                      barrier.name,
                      describeItem(launch, evidence.witness, pair->second(launch.localId),
                                   pair->second(launch.groupId), pair == &inGrid))};
      addCallChain(finding, barrier.site);
      addLaunchNote(finding, context.program(), launch, evidence.witness);
      finding.notes.push_back(
          {barrier.site->place,
           fmt::format(
               "move it to where every {} of the {} gets, and guard only the work around it",
               itemWord(launch),
               barrier.wholeGrid    ? "grid"
               : barrier.width != 0 ? "tile"
                                    : groupWord(launch))});
      addAssumption(finding, evidence.assumption);
      isFaulty |= finding.confidence == Confidence::Certain;
      context.report(launch, std::move(finding));
    }
  }
  return isFaulty;
}

} // namespace hetcheck
