// The host uses memory that asynchronous work may still be using.
#include "Ordering/Ordering.h"
#include "Ordering/Wording.h"

#include <fmt/format.h>

namespace hetcheck::ordering {
namespace {

Finding describe(const Study &study, const Hazard &hazard) {
  const Operation &command = study.timeline.operations[hazard.earlier];
  const Operation &use = study.timeline.operations[hazard.later];
  const std::string memory = nameOf(study, hazard.first->object);
  const std::string deed = use.as<HostUse>()->kind == HostUse::Kind::ScopeEnd
                               ? memory + " goes out of scope"
                               : fmt::format("the host {} {}", verbFor(*hazard.second), memory);
  Finding finding{"missing-wait", hazard.meeting.confidence.value_or(Confidence::Possible),
                  placeOf(use.event->site),
                  fmt::format("{} while {} may still be {} it", deed, nameOf(study, command),
                              verbFor(*hazard.first, true))};
  noteCallers(use.event->site, finding);
  noteCommand(study, command, *hazard.first, finding);
  noteWaits(study, hazard, finding);
  const std::vector<Note> &reasons = command.as<Command>()->whyUnordered;
  finding.notes.insert(finding.notes.end(), reasons.begin(), reasons.end());
  const Advice *advice = command.as<Command>()->advice;
  noteAdvice(advice ? advice->wait : "", "wait for it before this", finding);
  return finding;
}

} // namespace

void checkMissingWait(const Study &study, Reported &reported) {
  // One wait mends all later uses of a command's memory, and all commands pending at one use.
  const auto commandKey = [](const Operation &command) {
    return std::pair(placeOf(command.event->site), Place());
  };
  const auto useKey = [](const Operation &use) {
    return std::pair(Place(), placeOf(use.event->site));
  };
  std::set<const Site *> settled;
  const auto isWanted = [&](const Operation &command, const Operation &use) {
    return !settled.contains(command.event->site) && !settled.contains(use.event->site);
  };
  const auto weigh = [&](const Hazard &hazard) {
    const Operation &command = study.timeline.operations[hazard.earlier];
    const bool isAtomicToo = hazard.first->access && isAtomic(hazard.first->access->kind);
    if (isAtomicToo && study.timeline.operations[hazard.later].as<HostUse>()->isPolled)
      return false;
    const Space space = study.context.object(hazard.first->object).space;
    // A runtime's own deallocation that may wait is how programs are meant to end.
    const bool mayWait = hazard.second->kind == Touch::Kind::Release && space != Space::Stack &&
                         space != Space::Pageable &&
                         study.timeline.graph.mayBeComplete(command.node, hazard.later);
    return !mayWait;
  };
  findHazards<HostUse>(study, {isWanted, weigh}, [&](const Hazard &hazard) {
    const Operation &command = study.timeline.operations[hazard.earlier];
    const Operation &use = study.timeline.operations[hazard.later];
    const bool isNew = !reported.contains(commandKey(command)) && !reported.contains(useKey(use));
    if (isNew) study.context.report(describe(study, hazard));
    if (hazard.meeting.confidence != Confidence::Certain) return;
    reported.insert({commandKey(command), useKey(use)});
    settled.insert({command.event->site, use.event->site});
  });
}

} // namespace hetcheck::ordering
