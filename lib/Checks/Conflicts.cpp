// Judges one conflict, and puts it in words.
#include "Conflicts.h"

#include "Wording.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

/// Why something that the model does not count as a barrier may order the two accesses.
std::string doubtfulOrder(const Conflict &conflict) {
  const Launch &launch = conflict.launch;
  for (const Gap &gap : launch.gaps)
    if (gap.maySynchronise) return "nothing is ordered by " + gap.reason;
  if (conflict.first.afterSpin || conflict.second.afterSpin)
    return "the loop that polls memory does not order them";
  if (!launch.fences.empty() &&
      (conflict.first.guard.has(trait::Polled) || conflict.second.guard.has(trait::Polled)))
    return "the fence and the atomic do not hand the data over";
  return {};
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

/// Where one access to shared memory takes its index from data and the other does not, as in a
/// histogram and its flush, only data that leads each work-item to its own element keeps them
/// apart. That is no sensible precondition, so the data is given the plainest value, 0.
TermMap<Term> loneDataIndex(Context &context, const Conflict &conflict) {
  constexpr Traits Chosen = trait::Data | trait::Ticket;
  const Term first = conflict.first.offset;
  const Term second = conflict.pair.second(conflict.second.offset);
  TermMap<Term> zeros;
  if (context.object(conflict.first.object).space != Space::Shared ||
      first.has(Chosen) == second.has(Chosen) || conflict.overlap.has(trait::Lost))
    return zeros;
  visit(first.has(Chosen) ? first : second, [&](Term part) {
    if (part.op() != Op::Apply) return part.has(Chosen);
    if (part.has(Chosen) && part.has(trait::Item) && part.range().high > 1)
      zeros.emplace(part, context.terms().constant(0));
    return false;
  });
  return zeros;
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

/// The place in `site`'s call chain that lies in the innermost function shared with `other`.
const Site *inCommonFunction(const Site *site, const Site *other) {
  for (const Site *candidate = site; candidate; candidate = candidate->caller)
    for (const Site *theirs = other; theirs; theirs = theirs->caller)
      if (candidate->caller == theirs->caller) return candidate;
  return site;
}

} // namespace

Evidence Conflict::examine(Context &context, Term also, const std::string &otherwise,
                           Question::Bounds bounds) const {
  const std::uint64_t start = context.solver().work();
  const Term plain = isPlainlyUnordered(*this);
  const Term entered = loopsAreEntered(launch, unordered);
  // Who owns an element often follows from a block size that only the caller knows.
  const bool isOwnership =
      bounds == Question::Bounds::AlsoTiny &&
      (first.offset == second.offset || context.object(first.object).space != Space::Shared) &&
      (writes(second.kind) || pair.kind() == Pair::Kind::OtherGroups ||
       first.site->place.line == second.site->place.line);
  Evidence evidence =
      hetcheck::examine(context, {both(both(unordered, entered), plain), overlap,
                                  &context.runOf(launch), &launch, also, bounds, isOwnership});
  if (evidence.isFound() && evidence.confidence != Confidence::Certain)
    if (const TermMap<Term> zeros = loneDataIndex(context, *this); !zeros.empty()) {
      Substitution pin(zeros);
      Evidence pinned =
          hetcheck::examine(context, {pin(both(both(unordered, entered), plain)), pin(overlap),
                                      &context.runOf(launch), &launch, pin(also), bounds});
      if (pinned.isFound() && pinned.confidence == Confidence::Certain)
        evidence = std::move(pinned);
    }
  // Blocks of two may be too small for the kernel, so the fault must show at the plausible size
  // too.
  if (evidence.confidence == Confidence::Certain && isOwnership &&
      launch.groupSize().has(trait::Parameter))
    evidence = hetcheck::examine(context, {both(both(unordered, entered), plain), overlap,
                                           &context.runOf(launch), &launch, also, bounds});
  if (evidence.confidence == Confidence::Certain && isOwnership &&
      needsSeveralFreeAxes(context, *this)) {
    evidence.confidence = Confidence::Possible;
    evidence.assumption = "the grid is wider than 1 along several axes";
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
  if (const std::string doubt = doubtfulOrder(*this); !doubt.empty()) {
    evidence.confidence = Confidence::Possible;
    evidence.assumption = doubt;
  }
  if (evidence.answer != Answer::Unsat && evidence.confidence != Confidence::Certain) {
    effort.wasted += context.solver().work() - start;
    ++effort.attempts[{first.site->place, second.site->place}];
  }
  return evidence;
}

std::string Conflict::element(Context &context, const Evidence &evidence) const {
  const MemoryObject &object = context.object(first.object);
  if (first.byLibrary && second.byLibrary) return object.name;
  return describeElement(object, evidence.witness,
                         std::max(evidence(first.offset), evidence(pair.second(second.offset))),
                         std::min(evidence(first.size), evidence(pair.second(second.size))));
}

std::string Conflict::firstItem(const Evidence &evidence) const {
  return describeItem(launch, evidence.witness, launch.localId, launch.groupId,
                      pair.kind() == Pair::Kind::OtherGroups);
}

std::string Conflict::secondItem(const Evidence &evidence) const {
  return describeItem(launch, evidence.witness, pair.second(launch.localId),
                      pair.second(launch.groupId), pair.kind() == Pair::Kind::OtherGroups);
}

bool Conflict::firstIsEarlier(const Evidence &evidence) const {
  for (std::size_t depth = 0; depth < std::min(first.counters.size(), second.counters.size());
       ++depth) {
    const Term counter = first.counters[depth];
    if (counter != second.counters[depth]) break;
    if (evidence(counter) != evidence(pair.second(counter)))
      return evidence(counter) < evidence(pair.second(counter));
  }
  return first.order <= second.order;
}

void Conflict::addContext(Finding &finding, Context &context, const Evidence &evidence) const {
  const bool isFirst = firstIsEarlier(evidence);
  const Access &earlier = isFirst ? first : second;
  const Access &later = isFirst ? second : first;
  addCallChain(finding, later.site);
  addCallChain(finding, earlier.site);
  addLaunchNote(finding, context.program(), launch, evidence.witness);
  const std::string barrier = launch.exitLeavesBarriers ? "__syncthreads()" : "a barrier";
  const Site *place = inCommonFunction(later.site, earlier.site);
  std::string advice;
  if (launch.isRegion && (&first == &second || context.object(first.object).size == first.size))
    advice = "make it private, or use a reduction or an atomic construct";
  else if (launch.isRegion && !launch.hasGroups)
    advice = "the iterations run in any order: write to a second array, or split the loop";
  else if (&first == &second)
    advice = fmt::format("give each {0} an element of its own, let one {0} write, or use an atomic",
                         itemWord(launch));
  else if (pair.kind() == Pair::Kind::OtherGroups)
    advice =
        fmt::format("no barrier orders two {}s: use a second buffer, a second launch or an atomic",
                    launch.hasGroups ? groupWord(launch) : itemWord(launch));
  else if (later.order < earlier.order)
    advice = fmt::format("add {} before this or at the end of the loop's body: the other access is "
                         "in the iteration before",
                         barrier);
  else if (later.site->place.line == earlier.site->place.line &&
           later.site->caller == earlier.site->caller)
    advice = fmt::format("load into a variable first, and put {} between the loads and the stores",
                         barrier);
  else
    advice = fmt::format("add {} before this, where the whole {} reaches it", barrier,
                         groupWord(launch));
  finding.notes.push_back({place->place, advice});
  addAssumption(finding, evidence.assumption);
}

} // namespace hetcheck
