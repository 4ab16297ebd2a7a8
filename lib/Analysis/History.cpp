#include "hetcheck/Analysis/History.h"

#include <algorithm>
#include <ranges>

namespace hetcheck::ordering {

History::History(const Study &study) : study_(study) {
  for (Time time = 0; time < study.timeline.operations.size(); ++time)
    for (const Touch &touch : at(time).touches) entries_[touch.object].push_back({time, &touch});
}

std::span<const History::Entry> History::of(ObjectId object, Time from, Time to) const {
  const auto found = entries_.find(object);
  if (found == entries_.end() || from >= to) return {};
  return {std::ranges::lower_bound(found->second, from, {}, &Entry::time),
          std::ranges::lower_bound(found->second, to, {}, &Entry::time)};
}

bool History::isResult(const Entry &entry) const {
  const auto *command = at(entry.time).as<Command>();
  return entry.touch->kind == Touch::Kind::Write && command && !command->destination;
}

//   fetch(counts, bins);   clear<<<1, n>>>(bins);   print(counts);
//   tally<<<grid, block>>>(bins);
bool History::isPreparation(const Entry &entry) const {
  const Access *store = entry.touch->access;
  if (!store || store->kind != AccessKind::Write || !store->value || !store->value.isConstant() ||
      store->guard.has(trait::Data | trait::Lost))
    return false;
  const std::span<const Entry> later = of(entry.touch->object, entry.time + 1);
  const auto next = std::ranges::find_if(
      later, [&](const Entry &use) { return isResult(use) || partnerOf(use) != 0; });
  return next != later.end() && isResult(*next) &&
         placeOf(next->touch->site) != placeOf(entry.touch->site);
}

ObjectId History::partnerOf(const Entry &entry) const {
  const Operation &operation = at(entry.time);
  const auto *command = operation.as<Command>();
  return command && command->source && operation.touches.size() == 2 ? otherEndOf(entry).object : 0;
}

const Touch &History::otherEndOf(const Entry &entry) const {
  const std::vector<Touch> &ends = at(entry.time).touches;
  return ends[entry.touch == ends.data() ? 1 : 0];
}

History::Entry History::firstRoundOf(const Entry &entry) const {
  if (!at(entry.time).isSummary) return entry;
  for (const Entry &other : of(entry.touch->object, 0, entry.time))
    if (!at(other.time).isSummary && other.touch->site == entry.touch->site &&
        other.touch->kind == entry.touch->kind &&
        at(other.time).event->site == at(entry.time).event->site)
      return other;
  return entry;
}

std::size_t History::remove(Spans &bytes, std::span<const Entry> entries, Int shift,
                            const std::function<bool(const Entry &)> &counts) const {
  std::size_t seen = 0;
  for (const Entry &entry : std::views::reverse(entries)) {
    if (bytes.empty()) break;
    ++seen;
    if (counts(entry)) subtract(bytes, study_.footprints.hullOf(*entry.touch) + -shift);
  }
  return seen;
}

bool History::isKnown(ObjectId id, Time time, Time from) const {
  return isKnownUntil(study_.timeline.blindFrom, study_.timeline.aliasedFrom, id, time, from);
}

bool History::isKnownSince(ObjectId id, Time made, Time time) const {
  const Timeline &timeline = study_.timeline;
  const auto blind = timeline.blindAt.lower_bound(made);
  return isKnownUntil(blind == timeline.blindAt.end() ? Never : *blind, timeline.aliasedFrom, id,
                      time, made);
}

//   unsigned char *pixels = loadImage(path, &width, &height);
//   upload(copy, pixels);   blur<<<grid, block>>>(copy);   saveImage(path, pixels);
bool History::isKnownOrOnlyLost(ObjectId id, Time time) const {
  const Timeline &timeline = study_.timeline;
  const bool isOnly = id == timeline.firstLost && !study_.context.object(id).isAlias;
  return isKnownUntil(timeline.blindFrom, isOnly ? timeline.aliasedTwiceFrom : timeline.aliasedFrom,
                      id, time, 0);
}

bool History::isKnownUntil(Time blind, Time aliased, ObjectId id, Time time, Time from) const {
  const Timeline &timeline = study_.timeline;
  const MemoryObject &object = study_.context.object(id);
  const auto isBefore = [&](Time limit) { return limit == Never || time < limit; };
  const auto kernel = timeline.blindKernels.lower_bound(from);
  const auto escape = timeline.escaped.find(id);
  return isBefore(blind) && !object.isRepeated &&
         (escape == timeline.escaped.end() || time < escape->second) &&
         (isBefore(aliased) || (!object.isLoose && object.space != Space::Unknown)) &&
         (kernel == timeline.blindKernels.end() || time < *kernel || object.space == Space::Stack ||
          object.space == Space::Pageable);
}

bool History::endsWithin(ObjectId object, Time from) const {
  const Timeline &timeline = study_.timeline;
  const std::span<const Entry> entries = of(object);
  if (!entries.empty() && entries.back().touch->kind == Touch::Kind::Release)
    return isKnown(object, entries.back().time, from);
  return timeline.run.isMain && timeline.isComplete && isKnown(object, Never, from);
}

bool History::isUsed(const Entry &output) const {
  const Touch &store = *output.touch;
  if (!endsWithin(store.object, output.time + 1)) return true;
  const std::span<const Entry> later = of(store.object, output.time + 1);
  const auto read = std::ranges::find_if(later, &Entry::isRead);
  if (read == later.end()) return false;
  // A warm-up's results are replaced by a fill, or by the same store of a launch from another
  // place.
  return std::none_of(later.begin(), read, [&](const Entry &entry) {
    const Access *access = entry.touch->access;
    const bool repeatsStore = access && access->kind == AccessKind::Write &&
                              placeOf(entry.touch->site) == placeOf(store.site) &&
                              at(entry.time).event->site != at(output.time).event->site;
    const auto *command = at(entry.time).as<Command>();
    const bool fills = command && command->destination && command->destination->size &&
                       command->destination->repeats.empty();
    return entry.time < read->time && (repeatsStore || fills) &&
           study_.footprints.hullOf(*entry.touch).covers(study_.footprints.hullOf(store));
  });
}

bool History::hasUsedOutput(Time time, ObjectId except) const {
  if (study_.timeline.blindKernels.contains(time)) return true;
  return std::ranges::any_of(at(time).touches, [&](const Touch &output) {
    return output.kind == Touch::Kind::Write && output.object != except && isUsed({time, &output});
  });
}

std::vector<bool> History::outputsThatLeaveKernels() const {
  std::vector<bool> leaves(study_.timeline.operations.size());
  std::set<ObjectId> needed;
  for (Time time = leaves.size(); time-- > 0;) {
    const auto *command = at(time).as<Command>();
    leaves[time] =
        !command || !command->launch || study_.timeline.blindKernels.contains(time) ||
        std::ranges::any_of(at(time).touches, [&](const Touch &touch) {
          return touch.changes() && (needed.contains(touch.object) || !endsWithin(touch.object));
        });
    for (const Touch &touch : at(time).touches)
      if (leaves[time] && !touch.changes()) needed.insert(touch.object);
  }
  return leaves;
}

} // namespace hetcheck::ordering
