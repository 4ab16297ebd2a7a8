// Puts a conflict in words.
#include "Races.h"
#include "Wording.h"
#include "hetcheck/Analysis/HiddenOrder.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace hetcheck {
namespace {

std::string actorOf(const Access &access, std::string item) {
  if (access.flight == Flight::None) return item;
  return (access.flight == Flight::Matrix ? "the wgmma of " : "the asynchronous copy of ") + item;
}

/// For a launch whose order does not all come from barriers that a group passes together; empty
/// where the usual advice serves.
std::string adviceOnWaits(const Conflict &conflict, const Access &earlier, const Access &later) {
  const auto has = [&](Sync::Kind kind) {
    return std::ranges::count(conflict.launch.syncs, kind, &Sync::kind) != 0;
  };
  if (conflict.first.peer || conflict.second.peer)
    return "add a sync() of the cluster between the two";
  if (earlier.flight != Flight::None && (later.flight == Flight::None || conflict.pair.isOneItem()))
    return conflict.pair.isOneItem() ? "wait for the asynchronous access before this"
                                     : "wait for the asynchronous access before this, and then for "
                                       "the thread that started it";
  if (&earlier != &later && has(Sync::Kind::Poll) && (earlier.afterSpin || later.afterSpin))
    return "the flag hands the data over only if it is raised after the stores and a fence, and a "
           "fence follows the loop that polls it";
  if (has(Sync::Kind::Wait) || has(Sync::Kind::NumberedArrive) || has(Sync::Kind::Consume))
    return "wait before this for an arrival that follows the other access";
  return {};
}

/// A barrier of the group that stands between the two, and does not fence their memory.
///   tile[me] = own;   barrier(0);   sum += tile[me ^ 1];
const Barrier *barrierWithoutFence(const Launch &launch, const Access &earlier, const Access &later,
                                   bool isShared) {
  const auto found = std::ranges::find_if(launch.barriers, [&](const Barrier &barrier) {
    return barrier.width == 0 && !barrier.needsAll && earlier.order < barrier.order &&
           barrier.order < later.order && !(isShared ? barrier.fencesShared : barrier.fencesGlobal);
  });
  return found == launch.barriers.end() ? nullptr : &*found;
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
  return actorOf(first, describeItem(launch, ruling.witness, launch.localId, launch.groupId,
                                     pair.kind() == Pair::Kind::OtherGroups));
}

std::string secondItemOf(const Conflict &conflict, const Ruling &ruling) {
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  return actorOf(second,
                 describeItem(launch, ruling.witness, pair.second(launch.localId),
                              pair.second(launch.groupId), pair.kind() == Pair::Kind::OtherGroups));
}

std::string bothItemsOf(const Conflict &conflict, const Ruling &ruling) {
  const std::string first = firstItemOf(conflict, ruling);
  const std::string second = secondItemOf(conflict, ruling);
  return first + (first == second ? " and a later one" : " and " + second);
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
  // Each half is followed by the calls that lead to it.
  const bool isAtLater = later.site->place == finding.place;
  const std::vector<Note> counterpart = std::exchange(finding.notes, {});
  addCallChain(finding, (isAtLater ? later : earlier).site);
  finding.notes.insert(finding.notes.end(), counterpart.begin(), counterpart.end());
  addCallChain(finding, (isAtLater ? earlier : later).site);
  addLaunchNote(finding, context.program(), launch, ruling.witness);
  const std::string_view barrier = launch.words->barrier;
  const Access *signal = earlySignal(conflict);
  const Site *place = signal ? signal->site : inCommonFunction(later.site, earlier.site);
  if (first.endsGroup || second.endsGroup) {
    const Access &visit = first.endsGroup ? second : first;
    finding = findingOf(finding.check, visit.site->place);
    finding.message = fmt::format("{} accesses {} of a block that may have ended",
                                  first.endsGroup ? secondItemOf(conflict, ruling)
                                                  : firstItemOf(conflict, ruling),
                                  elementOf(context, conflict, ruling));
    addCallChain(finding, visit.site);
    addLaunchNote(finding, context.program(), launch, ruling.witness);
    return finding.notes.push_back(
        {finding.place, "add a sync() of the cluster before the kernel's end"});
  }
  if (const Access *unfenced = unfencedSignal(conflict))
    return finding.notes.push_back(
        {unfenced->site->place,
         fmt::format("add a fence for the whole device before this, which tells the other {}s that "
                     "the store is done",
                     groupWord(launch))});
  std::string advice = adviceOnWaits(conflict, earlier, later);
  if (!advice.empty()) return finding.notes.push_back({later.site->place, advice});
  const bool isShared = context.object(first.object).space == Space::Shared;
  if (const Barrier *weak = barrierWithoutFence(launch, earlier, later, isShared);
      weak && pair.kind() == Pair::Kind::SameGroup)
    return finding.notes.push_back(
        {weak->site->place, fmt::format("this barrier does not fence {0} memory: add the {0} fence "
                                        "to its flags",
                                        isShared ? "local" : "global")});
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
