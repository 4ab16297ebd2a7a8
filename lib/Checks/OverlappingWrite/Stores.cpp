// overlapping-write: two work-items store to the same bytes, and nothing orders them.
#include "Common/Races.h"
#include "EachCheck.h"
#include "hetcheck/Analysis/Replay.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

/// The condition for the order of the two stores to matter.
Fault::Need valuesDiffer(const Conflict &conflict) {
  const Access &first = conflict.first;
  const Access &second = conflict.second;
  Terms &terms = first.offset.terms();
  if (first.kind != AccessKind::Write || second.kind != AccessKind::Write || !first.value ||
      !second.value)
    return {terms.constant(1)};
  // What comes from code that was not understood, or from an exchange between lanes, may well be
  // the same for all.
  const Traits traits = first.value.traits() | second.value.traits();
  const bool mayAgree =
      conflict.pair.kind() == Pair::Kind::SameGroup && !first.clocks[ShuffleClock].is(0);
  if ((traits & trait::Lost) && (mayAgree || !conflict.launch.gaps.empty()))
    return {terms.constant(0), Doubt::Lost};

  const Term differ = ne(first.value, conflict.pair.second(second.value));
  // Equal wide values that overlap in part put different bytes in the part.
  if (first.value.isConstant() || first.size.is(1)) return {differ, Doubt::SameValue};
  return {either(differ, ne(first.offset, conflict.pair.second(second.offset))), Doubt::SameValue};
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

/// Indices from data cannot be distinct if they are those of bins, or if there are more updates
/// than elements.
///   __shared__ int bins[64];
///   ++bins[in[i] % 64];
bool outnumbersElements(Context &context, const Conflict &conflict) {
  constexpr Int MaxIterations = 64;
  const Access &update = conflict.first;
  const Launch &launch = conflict.launch;
  if (&update != &conflict.second || !accumulates(launch, update) || !update.size.isConstant() ||
      update.offset.has(trait::Lost | trait::Ticket))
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
  if (replay.groupSize() == 0 || replay.guessesBlock() || update.counters.size() > 1) return false;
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

std::set<Place> checkOverlappingWrite(CheckContext &context, const Launch &launch, Effort &effort) {
  std::set<Place> reported;
  const auto isWanted = [&](const Access &first, const Access &second) {
    return writes(second.kind) && first.order <= second.order &&
           !(first.byLibrary && second.byLibrary && first.value == second.value) &&
           !reported.contains(second.site->place);
  };
  const auto refine = [&](const Conflict &conflict, Fault &fault) {
    fault.needs.push_back(valuesDiffer(conflict));
    fault.holdsForAnyData |= fault.bad.has(trait::Data) && outnumbersElements(context, conflict);
  };
  const auto describe = [&](const Conflict &conflict, const Ruling &ruling) {
    const Place &place = conflict.second.site->place;
    const std::string first = firstItemOf(conflict, ruling);
    Finding finding = findingOf("overlapping-write", place,
                                fmt::format("{} both write {}", bothItemsOf(conflict, ruling),
                                            elementOf(context, conflict, ruling)));
    if (conflict.first.site->place != place)
      finding.notes.push_back({conflict.first.site->place, first + " writes it here", true});
    if (ruling.isCertain()) reported.insert(place);
    return finding;
  };
  searchRaces(context, launch, effort, {Obligation::Stores, isWanted, refine, describe});
  return reported;
}

} // namespace hetcheck
