// overlapping-write: two work-items store to the same bytes, and nothing orders them.
#include "Conflicts.h"
#include "KernelChecks.h"
#include "Replay.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

/// The condition for the order of the two stores to matter.
Term valuesDiffer(const Conflict &conflict) {
  const Access &first = conflict.first;
  const Access &second = conflict.second;
  Terms &terms = first.offset.terms();
  if (first.kind != AccessKind::Write || second.kind != AccessKind::Write || !first.value ||
      !second.value)
    return terms.constant(1);
  // What comes from code that was not understood, or from an exchange between lanes, may well be
  // the same for all.
  const Traits traits = first.value.traits() | second.value.traits();
  const bool mayAgree =
      conflict.pair.kind() == Pair::Kind::SameGroup && !first.clocks[ShuffleClock].is(0);
  if ((traits & trait::Lost) && (mayAgree || !conflict.launch.gaps.empty()))
    return terms.constant(0);
  const Term differ = ne(first.value, conflict.pair.second(second.value));
  // Equal wide values that overlap in part put different bytes in the part.
  if (first.value.isConstant() || first.size.is(1)) return differ;
  return either(differ, ne(first.offset, conflict.pair.second(second.offset)));
}

/// Tests on neighbouring elements, as in `sums[i - 1] < x && x <= sums[i]`, pick one work-item if
/// the data is sorted.
bool comparesNeighbours(const Access &store) {
  std::map<const Declaration *, Term> read;
  bool isFound = false;
  visit(store.guard, [&](Term part) {
    const bool isElement = part.op() == Op::Apply && (part.declaration().traits & trait::Data) &&
                           part.has(trait::Varying);
    if (isElement) isFound |= read.try_emplace(&part.declaration(), part).first->second != part;
    return !isElement;
  });
  return isFound;
}

/// Tests of order on several elements, as in `start[i] <= x && x < start[i] + length[i]`, pick one
/// work-item if the intervals are disjoint.
bool searchesForInterval(const Access &store) {
  std::set<std::uint32_t> elements;
  unsigned tests = 0;
  for (const Term test : conjuncts(store.guard)) {
    if (test.op() != Op::NonNegative) continue;
    bool hasElement = false;
    for (const Summand &summand : summandsOf(test.operand(0)))
      if (summand.monomial.has(trait::Data) && summand.monomial.has(trait::Varying)) {
        elements.insert(summand.monomial.id());
        hasElement = true;
      }
    tests += hasElement ? 1 : 0;
  }
  return tests > 1 && elements.size() > 1;
}

bool usesExchangedValue(Term term) {
  bool isFound = false;
  visit(term, [&](Term part) {
    if (part.op() == Op::Apply || part.op() == Op::Symbol)
      isFound |= part.declaration().name == "collective" || part.declaration().name == "shuffled";
    return !isFound && part.has(trait::Data);
  });
  return isFound;
}

/// What work-items have worked out together can elect one of them: a vote, a scan, a count.
bool mayBeElected(const Context &context, const Launch &launch, const Access &store) {
  if (usesExchangedValue(store.guard)) return true;
  const std::vector<Term> tests = conjuncts(store.guard);
  return std::ranges::any_of(launch.accesses, [&](const Access &load) {
    return load.kind == AccessKind::Read && load.value && !load.offset.has(trait::Item) &&
           context.object(load.object).space == Space::Shared &&
           std::ranges::count(tests, eq(load.value, load.value.terms().constant(1))) != 0 &&
           std::ranges::any_of(launch.accesses, [&](const Access &other) {
             return other.accumulates && other.object == load.object;
           });
  });
}

/// A search for one number, which is no flag's, among keys that may be distinct.
bool searchesForKey(const Access &store) {
  return std::ranges::any_of(conjuncts(store.guard), [](Term test) {
    if (test.op() != Op::IsZero) return false;
    const Term difference = test.operand(0);
    const Term element = difference.op() == Op::Sum ? difference.operand(0) : difference;
    return element.op() == Op::Apply && element.has(trait::Data) && element.has(trait::Varying) &&
           (difference.value() < -1 || difference.value() > 0);
  });
}

/// Whether the guard of a plain store may let just one work-item through.
bool mayPickOne(const Context &context, const Conflict &conflict) {
  const Access &store = conflict.first;
  return &store == &conflict.second && store.kind == AccessKind::Write &&
         (comparesNeighbours(store) || searchesForKey(store) || searchesForInterval(store) ||
          (conflict.pair.kind() == Pair::Kind::SameGroup &&
           mayBeElected(context, conflict.launch, store)));
}

/// Whether an update adds a constant to what the load before it gave.
bool countsUp(const Launch &launch, const Access &update) {
  return update.value && std::ranges::any_of(launch.accesses, [&](const Access &load) {
           if (load.kind != AccessKind::Read || load.object != update.object ||
               load.offset != update.offset || !load.value)
             return false;
           const Term added =
               substitute(update.value, {{load.value, load.value.terms().constant(0)}});
           return added != update.value && !added.has(trait::Data | trait::Lost | trait::Varying);
         });
}

/// An index that comes from data may have no repeats, unless it is a bin's or there are more
/// updates than elements.
bool outnumbersElements(Context &context, const Conflict &conflict) {
  constexpr Int MaxIterations = 64;
  const Access &update = conflict.first;
  const Launch &launch = conflict.launch;
  if (&update != &conflict.second || update.kind != AccessKind::Update ||
      !update.size.isConstant() || update.offset.has(trait::Lost | trait::Ticket))
    return false;
  // An index with a part of its own for each work-item is no plain histogram.
  for (const Summand &summand : summandsOf(update.offset))
    if (summand.monomial.has(trait::Varying) && !summand.monomial.has(trait::Data)) return false;
  Replay replay(context, launch);
  const Term size = context.object(update.object).size;
  const Interval range = update.offset.range();
  const Int bytes = std::min(range.high - range.low + update.size.value(),
                             size ? replay(size).value_or(Unbounded) : Unbounded);
  const bool isShared = context.object(update.object).space == Space::Shared;
  if (replay.groupSize() == 0 || launch.groupSize().has(trait::Size) || update.counters.size() > 1)
    return false;
  // What is cut down to a bin's number and counted, in data that differs from pass to pass,
  // repeats.
  constexpr Int Warp = 32;
  const bool isBin = isShared && range.high - range.low < 2 * bytes &&
                     update.offset.has(trait::Group | trait::Counter) && countsUp(launch, update);
  Int updates = 0;
  Int items = 0;
  for (Int group = 0; group <= (isShared ? 0 : replay.groups().back()[0]) && !replay.isExhausted();
       ++group) {
    replay.setGroup({group, 0, 0});
    for (Int item = 0; item < replay.groupSize(); ++item) {
      replay.setItem(item);
      for (Int iteration = 0; iteration < (update.counters.empty() ? 1 : MaxIterations);
           ++iteration) {
        if (!update.counters.empty()) replay.values().set(update.counters[0], iteration);
        if (replay(update.guard) != 1) break;
        ++updates;
        items += iteration == 0;
      }
      // Where work-items loop, a repeat could fall to one of them; that needs luck once they are
      // many.
      if ((updates > bytes / update.size.value() && 2 * items > bytes / update.size.value()) ||
          (isBin && items >= Warp))
        return true;
    }
  }
  return false;
}

} // namespace

std::set<Place> checkOverlappingWrite(Context &context, const Launch &launch, Effort &effort) {
  std::set<Place> reported;
  const auto isWanted = [&](const Access &first, const Access &second) {
    return writes(second.kind) && first.order <= second.order &&
           !(first.byLibrary && second.byLibrary && first.value == second.value) &&
           !reported.contains(second.site->place);
  };
  findConflicts(context, launch, effort, isWanted, [&](const Conflict &conflict) {
    Evidence evidence =
        conflict.examine(context, valuesDiffer(conflict),
                         "storing the same value is taken for a race", Question::Bounds::AlsoTiny);
    if (!evidence.isFound()) return;
    if (evidence.assumption == DataAssumption && outnumbersElements(context, conflict))
      evidence.assumption.clear();
    else if (evidence.assumption.empty() && mayPickOne(context, conflict))
      evidence.assumption = DataAssumption;
    const Place &place = conflict.second.site->place;
    Finding finding{"overlapping-write", Confidence::Certain, place,
                    fmt::format("{} and {} both write {}", conflict.firstItem(evidence),
                                conflict.secondItem(evidence),
                                conflict.element(context, evidence))};
    if (conflict.first.site->place != place)
      finding.notes.push_back({conflict.first.site->place,
                               fmt::format("{} writes it here", conflict.firstItem(evidence)),
                               true});
    conflict.addContext(finding, context, evidence);
    if (finding.confidence == Confidence::Certain) reported.insert(place);
    context.report(launch, std::move(finding));
  });
  return reported;
}

} // namespace hetcheck
