#include "Conflicts.h"

#include "Wording.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

/// Solver work for one check of one launch; about a second.
constexpr std::uint64_t MaxWork = 1'500'000;

/// How often one pair of places is examined without a certain result.
constexpr unsigned MaxAttempts = 4;

/// Accesses to one object whose offsets differ by constants. Most pairs of bundles are apart as
/// wholes, which keeps unrolled code from costing the square of its length.
struct Bundle {
  std::vector<const Access *> members;
  /// Covers all the members.
  Access hull;
};

Term commonPart(Term a, Term b) {
  if (a == b) return a;
  std::vector<Term> parts = conjuncts(a);
  const std::vector<Term> others = conjuncts(b);
  std::erase_if(parts, [&](Term part) { return std::ranges::find(others, part) == others.end(); });
  return allOf(a.terms(), parts);
}

void widen(Access &hull, const Access &access) {
  const Int low = std::min(hull.offset.value(), access.offset.value());
  const Int high = std::max(hull.offset.value() + hull.size.value(),
                            access.offset.value() + access.size.value());
  hull.offset = hull.offset + (low - hull.offset.value());
  hull.size = hull.size + (high - low - hull.size.value());
  hull.guard = commonPart(hull.guard, access.guard);
  if (writes(access.kind) && (!writes(hull.kind) || !isAtomic(access.kind)))
    hull.kind = AccessKind::Write;
}

class Search {
public:
  Search(Context &context, const Launch &launch, Effort &effort, Pair::Kind kind,
         std::uint64_t workLimit,
         const std::function<bool(const Access &, const Access &)> &isWanted,
         const std::function<void(const Conflict &)> &judge)
      : context_(context), launch_(launch), effort_(effort), pair_(context, launch, kind),
        workLimit_(workLimit), isWanted_(isWanted), judge_(judge) {}

  void run() {
    if (pair_.exists().is(0)) return;
    std::map<ObjectId, std::vector<const Access *>> byObject;
    for (const Access &access : launch_.accesses)
      if (pair_.kind() == Pair::Kind::SameGroup || !isShared(access))
        byObject[access.object].push_back(&access);
    for (const auto &[object, accesses] : byObject)
      if (std::ranges::any_of(accesses, writes, &Access::kind)) searchObject(accesses);
  }

private:
  bool isShared(const Access &access) const {
    return context_.object(access.object).space == Space::Shared;
  }

  /// The clock that barriers between the pair advance.
  Term interval(const Access &access) const {
    if (pair_.kind() == Pair::Kind::OtherGroups) return access.clocks[GridClock];
    return access.clocks[isShared(access) ? SharedClock : GlobalClock];
  }

  void searchObject(const std::vector<const Access *> &accesses) {
    // Intervals are keyed by what varies in their count, then by its constant part.
    std::map<std::uint32_t, std::map<Int, std::vector<Bundle>>> intervals;
    std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, std::size_t> positions;
    for (const Access *access : accesses) {
      const Term count = interval(*access);
      std::vector<Bundle> &bundles = intervals[(count - count.value()).id()][count.value()];
      const auto [entry, isNew] =
          positions.try_emplace({count.id(), (access->offset - access->offset.value()).id(),
                                 (access->size - access->size.value()).id()},
                                bundles.size());
      if (isNew) bundles.push_back({{}, *access});
      bundles[entry->second].members.push_back(access);
      widen(bundles[entry->second].hull, *access);
    }
    for (const auto &[shape, byCount] : intervals)
      for (const auto &[count, bundles] : byCount) {
        const bool isFixed = interval(bundles[0].hull).isConstant();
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
    const Term together = eq(interval(bundles[0].hull), pair_.second(interval(others[0].hull)));
    if (together.is(0)) return;
    for (const Bundle &bundle : bundles) {
      if (!writes(bundle.hull.kind)) continue;
      for (const Bundle &other : others) {
        if (isOverBudget()) return;
        const bool isSingle = bundle.members.size() == 1 && other.members.size() == 1;
        if (!isSingle && isRefuted(both(together, reached(bundle.hull, other.hull)),
                                   overlap(bundle.hull, other.hull)))
          continue;
        for (const Access *first : bundle.members)
          for (const Access *second : other.members)
            if (writes(first->kind) && !(isAtomic(first->kind) && isAtomic(second->kind)) &&
                isWanted_(*first, *second))
              searchPair(*first, *second);
      }
    }
  }

  bool isOverBudget() {
    if (context_.solver().work() <= workLimit_ && effort_.wasted <= MaxWork) return false;
    context_.doubt(launch_, "reached the limit of solver work");
    return true;
  }

  Term reached(const Access &first, const Access &second) {
    return both(pair_.exists(), both(first.guard, pair_.second(second.guard)));
  }

  Term overlap(const Access &first, const Access &second) {
    const Term other = pair_.second(second.offset);
    return both(lt(first.offset, other + pair_.second(second.size)),
                lt(other, first.offset + first.size));
  }

  bool isRefuted(Term unordered, Term overlap) {
    const Term query = both(unordered, overlap);
    return query.is(0) || context_.solver().refutes(query);
  }

  void searchPair(const Access &first, const Access &second) {
    const Term meet = overlap(first, second);
    if (meet.is(0) || isOverBudget()) return;
    // The kernel is inconclusive by now, and these two lines have had their chances.
    if (const auto found = effort_.attempts.find({first.site->place, second.site->place});
        found != effort_.attempts.end() && found->second >= MaxAttempts)
      return;
    const auto agree = [&](unsigned clock) {
      return eq(first.clocks[clock], pair_.second(second.clocks[clock]));
    };
    Term unordered = both(agree(GridClock), eq(interval(first), pair_.second(interval(second))));
    if (pair_.kind() == Pair::Kind::SameGroup) {
      for (unsigned clock = Tile2Clock; clock <= Tile64Clock; ++clock)
        if (!agree(clock).is(1))
          unordered =
              both(unordered, either(agree(clock), negation(pair_.shareTile(tileWidth(clock)))));
      if (first.byLibrary || second.byLibrary) unordered = both(unordered, agree(CopyClock));
    }
    unordered = both(unordered, reached(first, second));
    unordered = both(unordered, pair_.ticketFacts(both(unordered, meet)));
    unordered = both(unordered, relatedPart(launch_.hostGuard, both(unordered, meet)));
    if (!isRefuted(unordered, meet))
      judge_({launch_, pair_, first, second, unordered, meet, effort_});
  }

  Context &context_;
  const Launch &launch_;
  Effort &effort_;
  Pair pair_;
  std::uint64_t workLimit_;
  const std::function<bool(const Access &, const Access &)> &isWanted_;
  const std::function<void(const Conflict &)> &judge_;
};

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

/// The place in `site`'s call chain that lies in the innermost function shared with `other`.
const Site *inCommonFunction(const Site *site, const Site *other) {
  for (const Site *candidate = site; candidate; candidate = candidate->caller)
    for (const Site *theirs = other; theirs; theirs = theirs->caller)
      if (candidate->caller == theirs->caller) return candidate;
  return site;
}

} // namespace

void findConflicts(Context &context, const Launch &launch, Effort &effort,
                   const std::function<bool(const Access &, const Access &)> &isWanted,
                   const std::function<void(const Conflict &)> &judge) {
  const std::uint64_t limit = context.solver().work() + MaxWork;
  for (const Pair::Kind kind : {Pair::Kind::SameGroup, Pair::Kind::OtherGroups})
    Search(context, launch, effort, kind, limit, isWanted, judge).run();
}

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
