// Puts a conflict in words.
#include "Races.h"
#include "Wording.h"
#include "hetcheck/Analysis/HiddenOrder.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

/// The place in `site`'s call chain that lies in the innermost function shared with `other`.
const Site *inCommonFunction(const Site *site, const Site *other) {
  for (const Site *candidate = site; candidate; candidate = candidate->caller)
    for (const Site *theirs = other; theirs; theirs = theirs->caller)
      if (candidate->caller == theirs->caller) return candidate;
  return site;
}

} // namespace

std::string elementOf(const Context &context, const Conflict &conflict, const Ruling &ruling) {
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  const MemoryObject &object = context.object(first.object);
  if (first.byLibrary && second.byLibrary) return object.name;
  return describeElement(object, ruling.witness,
                         std::max(ruling(first.offset), ruling(pair.second(second.offset))),
                         std::min(ruling(first.size), ruling(pair.second(second.size))));
}

std::string firstItemOf(const Conflict &conflict, const Ruling &ruling) {
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  return describeItem(launch, ruling.witness, launch.localId, launch.groupId,
                      pair.kind() == Pair::Kind::OtherGroups);
}

std::string secondItemOf(const Conflict &conflict, const Ruling &ruling) {
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  return describeItem(launch, ruling.witness, pair.second(launch.localId),
                      pair.second(launch.groupId), pair.kind() == Pair::Kind::OtherGroups);
}

bool firstIsEarlier(const Conflict &conflict, const Ruling &ruling) {
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  for (std::size_t depth = 0; depth < std::min(first.counters.size(), second.counters.size());
       ++depth) {
    const Term counter = first.counters[depth];
    if (counter != second.counters[depth]) break;
    if (ruling(counter) != ruling(pair.second(counter)))
      return ruling(counter) < ruling(pair.second(counter));
  }
  return first.order <= second.order;
}

void addRaceNotes(Finding &finding, const Context &context, const Conflict &conflict,
                  const Ruling &ruling) {
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  const bool isFirst = firstIsEarlier(conflict, ruling);
  const Access &earlier = isFirst ? first : second;
  const Access &later = isFirst ? second : first;
  addCallChain(finding, later.site);
  addCallChain(finding, earlier.site);
  addLaunchNote(finding, context.program(), launch, ruling.witness);
  const std::string_view barrier = launch.words->barrier;
  const Access *signal = earlySignal(conflict);
  const Site *place = signal ? signal->site : inCommonFunction(later.site, earlier.site);
  std::string advice;
  if (isAtomic(first.kind) && isAtomic(second.kind))
    advice = fmt::format("the atomic's scope leaves out the other {}: give it a wider one",
                         itemWord(launch));
  else if (launch.isRegion &&
           (&first == &second || context.object(first.object).size == first.size))
    advice = "make it private, or use a reduction or an atomic construct";
  else if (launch.isRegion && !launch.hasGroups)
    advice = "the iterations run in any order: write to a second array, or split the loop";
  else if (&first == &second)
    advice = fmt::format("give each {0} an element of its own, let one {0} write, or use an atomic",
                         itemWord(launch));
  else if (signal)
    advice =
        fmt::format("add {0} before this, which tells the other {1}s that the whole {1} is done",
                    barrier, groupWord(launch));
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
}

} // namespace hetcheck
