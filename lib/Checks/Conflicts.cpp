// Judges one conflict.
#include "Conflicts.h"

#include "Narrowing.h"
#include "Summaries.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

/// Whether a barrier of the group follows the call and leads both accesses. No lock that the call
/// took can then keep the group's work-items apart.
///   const int rows = image.rows();   __syncthreads();   scan[t] += scan[t - 1];
bool isBehindBarrier(const Conflict &conflict, const Gap &gap) {
  const auto &[launch, pair, first, second, unordered, overlap, effort] = conflict;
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

/// Why something that the model does not count as a barrier may order the two accesses.
std::string doubtfulOrder(const Conflict &conflict) {
  const Launch &launch = conflict.launch;
  // To order two accesses, it has to hold one of them back.
  for (const Gap &gap : launch.gaps)
    if (gap.maySynchronise && (gap.mayPrecede(conflict.first) || gap.mayPrecede(conflict.second)) &&
        !isBehindBarrier(conflict, gap))
      return "nothing is ordered by " + gap.reason;
  const bool Access::*const followsSpin =
      conflict.pair.kind() == Pair::Kind::SameGroup ? &Access::rightAfterSpin : &Access::afterSpin;
  if (conflict.first.*followsSpin || conflict.second.*followsSpin)
    return "the loop that polls memory does not order them";
  // What both have seen in one atomic value cannot put the one before the other.
  const Term first = conflict.first.guard;
  const Term second = conflict.pair.second(conflict.second.guard);
  if (!launch.fences.empty() &&
      (assuming(first, second).has(trait::Polled) || assuming(second, first).has(trait::Polled)))
    return "the fence and the atomic do not hand the data over";
  return {};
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

/// Lanes of one warp may be ordered in ways that the clocks do not show: by a barrier of part of
/// the warp, or because a shuffle cannot end before the load that feeds it.
Term isPlainlyUnordered(const Conflict &conflict) {
  const auto &[launch, pair, first, second, unordered, overlap, effort] = conflict;
  Terms &terms = overlap.terms();
  if (pair.kind() != Pair::Kind::SameGroup || launch.warpSize == 0) return terms.constant(1);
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

/// An empty problem is no ordinary input, so the free bounds of loops with barriers are positive.
Term loopsAreEntered(const Launch &launch, Term query) {
  Term entered = query.terms().constant(1);
  if (!query.has(trait::Parameter)) return entered;
  for (const Barrier &barrier : launch.barriers)
    for (const Term test : conjuncts(barrier.guard))
      if (test.has(trait::Counter) && test.has(trait::Parameter))
        for (const Term bound : symbolsOf(test))
          if (bound.has(trait::Parameter) && bound.range().high > 1 && contains(query, bound))
            entered = both(entered, lt(query.terms().constant(0), bound));
  return entered;
}

/// Any one axis of a free grid may be meant to have a single group.
bool needsSeveralFreeAxes(Context &context, const Conflict &conflict) {
  const Launch &launch = conflict.launch;
  const auto isFree = [](Term size) { return size.has(trait::Size); };
  if (conflict.pair.kind() != Pair::Kind::OtherGroups ||
      std::ranges::count_if(launch.gridSize, isFree) < 2)
    return false;
  for (unsigned wide = 0; wide < 3; ++wide) {
    Term query = conflict.unordered;
    for (unsigned axis = 0; axis < 3; ++axis)
      if (axis != wide && isFree(launch.gridSize[axis]))
        query = both(query, negation(either(launch.groupId[axis],
                                            conflict.pair.second(launch.groupId[axis]))));
    const Evidence evidence =
        examine(context, {query, conflict.overlap, &context.runOf(launch), &launch});
    if (evidence.isFound() && evidence.confidence == Confidence::Certain) return false;
  }
  return true;
}

/// A free block may be meant to have one row, although the kernel could take several.
///   for (int i = threadIdx.x; i < length * copies; i += blockDim.x)
///     sums[threadIdx.y * length + i] = 0;
bool needsSeveralFreeRows(Context &context, const Conflict &conflict, Question question) {
  const Launch &launch = conflict.launch;
  if (conflict.pair.kind() != Pair::Kind::SameGroup || !launch.blockSize[0].has(trait::Size))
    return false;
  const Term reached = question.reached;
  for (unsigned axis = 1; axis < 3; ++axis)
    if (const Term id = launch.localId[axis]; launch.blockSize[axis].has(trait::Size))
      question.reached = both(question.reached, negation(either(id, conflict.pair.second(id))));
  if (question.reached == reached) return false;
  const Evidence evidence = examine(context, question);
  return !evidence.isFound() || evidence.confidence != Confidence::Certain;
}

std::optional<Evidence> certainAnswer(Context &context, const std::optional<Question> &question) {
  if (!question || question->reached.is(0)) return std::nullopt;
  Evidence evidence = examine(context, *question);
  if (evidence.confidence != Confidence::Certain) return std::nullopt;
  return evidence;
}

/// The fault must also be there with both work-items exchanged for others, in case the one that
/// passes the tests is the only one to make the other access.
std::optional<Evidence> answerForAnyone(Context &context, const Conflict &conflict,
                                        const Question &question) {
  std::optional<Question> narrower = whoeverTakesPart(conflict, question);
  if (!narrower) return std::nullopt;
  narrower = whateverTheCounts(conflict, *narrower).value_or(*narrower);
  std::optional<Evidence> evidence = certainAnswer(context, narrower);
  if (!evidence) return std::nullopt;
  const Term item = conflict.launch.linearLocalId();
  for (const Term id : {item, conflict.pair.second(item)})
    narrower->reached = both(narrower->reached, ne(id, context.terms().constant((*evidence)(id))));
  return certainAnswer(context, narrower) ? std::move(evidence) : std::nullopt;
}

/// No precondition on a length removes a fault that some work-items have when it is large, middling
/// and small.
std::optional<Evidence> answerForEachLength(Context &context, const Conflict &conflict,
                                            const Question &question) {
  const Term length = commonLengthIn(context, conflict, question);
  if (!length) return std::nullopt;
  std::optional<Evidence> evidence;
  for (const Int value : {4096, 63, 4}) {
    const Question pinned = withLength(question, length, value);
    evidence = certainAnswer(context, withPlainData(context, conflict, pinned).value_or(pinned));
    if (!evidence) return std::nullopt;
    if (length.op() == Op::Symbol)
      evidence->witness.set(length, value);
    else
      evidence->witness.setElsewhere(length.declaration(), value);
  }
  return evidence;
}

/// Examines `question`, and the narrower ones that make a fault certain despite unknown values.
Evidence strongest(Context &context, const Conflict &conflict, const Question &question) {
  if (auto sure = certainAnswer(context, whateverTheCounts(conflict, question)))
    return std::move(*sure);
  Evidence evidence = examine(context, question);
  if (!evidence.isFound() || evidence.confidence == Confidence::Certain) return evidence;
  if (auto sure = certainAnswer(context, withPlainData(context, conflict, question)))
    return std::move(*sure);
  if (auto sure = answerForAnyone(context, conflict, question)) return std::move(*sure);
  return answerForEachLength(context, conflict, question).value_or(std::move(evidence));
}

/// Who owns an element often follows from a block size that only the caller knows.
bool isAboutOwnership(Context &context, const Conflict &conflict) {
  const auto &[launch, pair, first, second, unordered, overlap, effort] = conflict;
  return (first.offset == second.offset || context.object(first.object).space != Space::Shared) &&
         (writes(second.kind) || pair.kind() == Pair::Kind::OtherGroups ||
          first.site->place.line == second.site->place.line);
}

/// A fault of ownership must show in blocks of two, at the plausible size in case two is too small
/// for the kernel, and along one axis of the grid.
Evidence examineOwnership(Context &context, const Conflict &conflict, const Question &question) {
  Question inPairs = question;
  inPairs.inAnyBlock = true;
  Evidence evidence = strongest(context, conflict, inPairs);
  if (evidence.confidence == Confidence::Certain &&
      conflict.launch.groupSize().has(trait::Parameter))
    evidence = examine(context, question);
  if (evidence.confidence == Confidence::Certain && needsSeveralFreeAxes(context, conflict)) {
    evidence.confidence = Confidence::Possible;
    evidence.assumption = "the grid is wider than 1 along several axes";
  }
  if (evidence.confidence == Confidence::Certain &&
      needsSeveralFreeRows(context, conflict, question)) {
    evidence.confidence = Confidence::Possible;
    evidence.assumption = "the block has several rows";
  }
  return evidence;
}

} // namespace

Evidence Conflict::examine(Context &context, Term also, const std::string &otherwise,
                           Question::Bounds bounds) const {
  const std::uint64_t start = context.solver().work();
  const Term plain = isPlainlyUnordered(*this);
  const Term entered = loopsAreEntered(launch, unordered);
  const Question question{both(both(unordered, entered), plain),
                          overlap,
                          &context.runOf(launch),
                          &launch,
                          also,
                          bounds};
  if (const std::optional<Question> early = signalledTooEarly(*this, question))
    if (Evidence evidence = hetcheck::examine(context, *early);
        evidence.confidence == Confidence::Certain)
      return evidence;
  Evidence evidence = bounds == Question::Bounds::AlsoTiny && isAboutOwnership(context, *this)
                          ? examineOwnership(context, *this, question)
                          : strongest(context, *this, question);
  if (evidence.confidence == Confidence::Certain)
    if (const std::optional<Question> fitting =
            withBoundsThatFit(context, *this, question, evidence)) {
      Evidence within = strongest(context, *this, *fitting);
      if (within.isFound() && within.confidence == Confidence::Certain) {
        evidence = std::move(within);
      } else {
        evidence.confidence = Confidence::Possible;
        evidence.assumption = "an input is larger than the shared array has room for";
      }
    }
  if (evidence.answer == Answer::Unsat && !(plain.is(1) && also.is(1) && entered.is(1))) {
    Solution solution = context.solver().solve(both(unordered, overlap));
    const bool metInWarp = solution.answer == Answer::Sat && solution.witness(plain) == 0;
    const bool skipsLoop = solution.answer == Answer::Sat && solution.witness(entered) == 0;
    evidence = {solution.answer, std::move(solution.witness), Confidence::Possible,
                metInWarp                 ? "the warp operations between them order no memory"
                : skipsLoop || also.is(1) ? "a loop with a barrier is never entered"
                                          : otherwise};
  }
  if (evidence.answer == Answer::Unknown)
    context.doubt(launch,
                  fmt::format("could not decide whether the accesses at lines {} and {} meet",
                              first.site->place.line, second.site->place.line));
  if (const std::string doubt =
          areOneByChance(*this) ? "the two pointers are the same" : doubtfulOrder(*this);
      !doubt.empty()) {
    evidence.confidence = Confidence::Possible;
    evidence.assumption = doubt;
  }
  if (evidence.confidence == Confidence::Certain && mayExcludeEachOther(*this)) {
    evidence.confidence = Confidence::Possible;
    evidence.assumption = "the tests around the two accesses can pass together";
  }
  if (evidence.answer != Answer::Unsat && evidence.confidence != Confidence::Certain) {
    effort.wasted += context.solver().work() - start;
    ++effort.attempts[{usageOf(first.site), usageOf(second.site)}];
  }
  return evidence;
}

} // namespace hetcheck
