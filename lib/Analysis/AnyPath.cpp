#include "hetcheck/Analysis/AnyPath.h"

#include <algorithm>

namespace hetcheck::ordering {

bool copiesFrom(const HostEvent &event, ObjectId source) {
  const auto *command = std::get_if<Command>(&event.what);
  return command && command->source &&
         std::ranges::count(targetsOf(command->source->address), source, &Target::object) != 0;
}

bool isCopiedOnAnyPath(const HostRun &run, ObjectId source) {
  return std::ranges::any_of(run.events,
                             [&](const HostEvent &event) { return copiesFrom(event, source); });
}

std::set<ObjectId> writtenBy(const Program &program, std::span<const HostEvent> events) {
  std::set<ObjectId> written;
  const auto add = [&](Term address) {
    for (const Target &target : targetsOf(address)) written.insert(target.object);
  };
  for (const HostEvent &event : events) {
    if (const auto *use = std::get_if<HostUse>(&event.what);
        use && use->kind == HostUse::Kind::Write)
      add(use->bytes.address);
    if (const auto *code = std::get_if<Unfollowed>(&event.what))
      std::ranges::for_each(code->reachable, add);
    const auto *command = std::get_if<Command>(&event.what);
    if (!command) continue;
    if (command->destination) add(command->destination->address);
    std::ranges::for_each(command->mayTouch, add);
    for (const TaskAccess &access : command->accesses)
      if (access.use.kind == HostUse::Kind::Write) add(access.use.bytes.address);
    if (command->launch)
      for (const Access &access : program.launches[*command->launch].accesses)
        if (writes(access.kind)) written.insert(access.object);
  }
  return written;
}

} // namespace hetcheck::ordering
