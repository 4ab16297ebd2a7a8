#include "Traffic.h"

#include <algorithm>

namespace hetcheck::ordering {
namespace {

using Entry = History::Entry;

/// Scalars that kernels only raise, and that decide whether the next one runs. They tell no result.
///   do { ...clear...;   relax<<<grid, block>>>(cost, changed);   fetch(&again, changed); }
///   while (again);
std::set<ObjectId> loopFlags(const Study &study, const History &history) {
  const auto isRaised = [&](const Entry &entry) {
    const Access *store = entry.touch->access;
    return !history.isResult(entry) ||
           (store && !store->accumulates && store->value && store->value.isConstant());
  };
  const std::vector<Term> usual = conjuncts(study.timeline.finishes);
  std::set<ObjectId> flags;
  std::optional<Entry> fetch;
  for (Time time = 0; time < study.timeline.operations.size(); ++time) {
    const auto *command = history.at(time).as<Command>();
    if (!command) continue;
    for (const Touch &touch : history.at(time).touches)
      if (const Entry entry{time, &touch};
          entry.isRead() && history.partnerOf(entry) != 0 &&
          study.context.object(touch.object).space == Space::Device)
        fetch = entry;
    if (!command->launch || !fetch) continue;
    const Entry last = *fetch;
    fetch.reset();
    const ObjectId flag = last.touch->object;
    const std::vector<Term> before = conjuncts(history.at(last.time).assumed);
    const auto isNewTest = [&](Term test) {
      return test.has(trait::Data) && std::ranges::count(before, test) == 0 &&
             std::ranges::count(usual, test) == 0;
    };
    if (!flags.contains(flag) &&
        study.footprints.extentOf(flag, *last.touch->frame).end <= LargestScalar &&
        std::ranges::any_of(conjuncts(history.at(time).assumed), isNewTest) &&
        std::ranges::all_of(history.of(flag), isRaised))
      flags.insert(flag);
  }
  return flags;
}

/// Whether it may tell the user or the host something other than by the touches that are known. A
/// kernel that stores nothing is there to assert.
bool hasHiddenOutput(const Study &study, const Operation &operation,
                     const std::set<ObjectId> &results) {
  const Program &program = study.context.program();
  const auto objectOf = [&](Term address) { return objectAt((*operation.frame)(address).value()); };
  if (const auto *code = operation.as<Unfollowed>())
    return code->mayWait && std::ranges::any_of(code->reachable, [&](Term address) {
             return results.contains(objectOf(address));
           });
  const auto *command = operation.as<Command>();
  if (!command) return false;
  if (command->launch && !operation.touches.empty() &&
      (program.launches[*command->launch].prints ||
       std::ranges::none_of(operation.touches, &Touch::changes)))
    return true;
  return std::ranges::any_of(command->mayTouch, [&](Term address) {
    const ObjectId id = objectOf(address);
    return id != 0 && id < program.objects.size() && program.objects[id].space != Space::Device &&
           !program.objects[id].isConstant && !program.objects[id].isHidden;
  });
}

bool copiesUnderOtherInputs(const Timeline &timeline) {
  std::set<const Site *> replayed;
  for (const Operation &operation : timeline.operations)
    if (operation.as<Command>()) replayed.insert(operation.event->site);
  return std::ranges::any_of(timeline.run.events, [&](const HostEvent &event) {
    const auto *command = std::get_if<Command>(&event.what);
    return command && command->source && !replayed.contains(event.site);
  });
}

} // namespace

Traffic::Traffic(const Study &study, const History &history) {
  const Timeline &timeline = study.timeline;
  if (!timeline.isComplete || !timeline.run.isMain || timeline.blindFrom != Never) return;
  quietFrom = 0;
  const std::set<ObjectId> flags = loopFlags(study, history);
  std::set<ObjectId> results;
  for (Time time = 0; time < timeline.operations.size(); ++time) {
    const bool isCommand = history.at(time).as<Command>() != nullptr;
    bool fetches = hasHiddenOutput(study, history.at(time), results);
    for (const Touch &touch : history.at(time).touches) {
      const Space space = study.context.object(touch.object).space;
      if (isCommand && touch.kind == Touch::Kind::Write &&
          !flags.contains(history.partnerOf({time, &touch}))) {
        results.insert(touch.object);
        fetches |= space != Space::Device && space != Space::Managed;
      }
      fetches |= !isCommand && !touch.changes() && results.contains(touch.object);
    }
    if (fetches) quietFrom = time + 1;
  }
  isSilent = quietFrom == 0 && flags.empty() && !copiesUnderOtherInputs(timeline);
}

} // namespace hetcheck::ordering
