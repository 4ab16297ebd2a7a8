// The host uses memory that asynchronous work may still be using, or reads the time of such work.
#include "Common/OrderWording.h"
#include "EachCheck.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::ordering {
namespace {

Finding describe(const Study &study, const Hazard &hazard) {
  const Operation &command = study.timeline.operations[hazard.earlier];
  const Operation &use = study.timeline.operations[hazard.later];
  const std::string memory = nameOf(study, hazard.first->object);
  const std::string deed = use.as<HostUse>()->kind == HostUse::Kind::ScopeEnd
                               ? memory + " goes out of scope"
                               : fmt::format("the host {} {}", verbFor(*hazard.second), memory);
  Finding finding = findingOf("missing-wait", placeOf(use.event->site),
                              fmt::format("{} while {} may still be {} it", deed,
                                          nameOf(study, command), verbFor(*hazard.first, true)));
  addCallChain(finding, use.event->site);
  noteCommand(study, command, *hazard.first, finding);
  noteWaits(study, hazard, finding);
  const std::vector<Note> &reasons = command.as<Command>()->whyUnordered;
  finding.notes.insert(finding.notes.end(), reasons.begin(), reasons.end());
  const Advice *advice = command.as<Command>()->advice;
  noteAdvice(advice ? advice->wait : "", "wait for it before this", finding);
  finding.picture = drawTimeline(study, hazard);
  prescribe(finding, remedy::Wait{command.event, use.event});
  return finding;
}

// One wait mends all later uses of a command's memory, and all commands pending at one use.
std::pair<Place, Place> commandKey(const Operation &command) {
  return {placeOf(command.event->site), Place()};
}
std::pair<Place, Place> useKey(const Operation &use) { return {Place(), placeOf(use.event->site)}; }

Finding describeReading(const Study &study, const Hazard &hazard) {
  const Operation &command = study.timeline.operations[hazard.earlier];
  const Operation &reading = study.timeline.operations[hazard.later];
  Finding finding =
      findingOf("missing-wait", placeOf(reading.event->site),
                fmt::format("{} fails while the event is not complete, and nothing waits for it",
                            reading.as<Wait>()->name));
  addCallChain(finding, reading.event->site);
  finding.notes.push_back({placeOf(command.event->site), "the event is recorded here", true});
  noteWaits(study, hazard, finding);
  noteAdvice("", "wait for the event before this", finding);
  finding.picture = drawTimeline(study, hazard);
  prescribe(finding, remedy::Wait{command.event, reading.event});
  return finding;
}

/// Whether waiting for `node` at `time` would mend a fault that has been reported.
bool mendsReported(const Timeline &timeline, Graph::Node node, Time time,
                   const Reported &reported) {
  for (Graph::Node other = 0; other <= node; ++other)
    if (!timeline.graph.isComplete(other, time) &&
        (other == node || timeline.graph.precedes(other, node)) &&
        reported.contains(commandKey(timeline.operations[timeline.times[other]])))
      return true;
  return false;
}

/// Whether something between the two may tell the host that the work is done: code that is not
/// followed, or a host function that signals.
bool mayLearnOfEnd(const Timeline &timeline, Time recorded, Time read) {
  return std::ranges::any_of(
      std::span(timeline.operations).subspan(recorded + 1, read - recorded - 1),
      [](const Operation &operation) {
        const auto *command = operation.as<Command>();
        return operation.as<Unfollowed>() || (command && command->runsOnHost);
      });
}

void checkReadingsOfTimes(const Study &study, Ledger &ledger, Reported &reported) {
  const Timeline &timeline = study.timeline;
  std::set<const Site *> doubted;
  for (Time time = 0; time < timeline.operations.size(); ++time) {
    const Operation &reading = timeline.operations[time];
    for (const Graph::Node node : reading.timed) {
      if (timeline.graph.isComplete(node, time) || reported.contains(useKey(reading))) continue;
      const Operation &command = timeline.operations[timeline.times[node]];
      std::optional<Doubt> doubt = bothHappen(timeline, command, reading);
      if (!doubt) continue;
      // The reading itself may count as a wait, from `time` on.
      if (timeline.graph.mayBeComplete(node, time - 1) ||
          mayLearnOfEnd(timeline, timeline.times[node], time))
        doubt = Doubt::MayWait;
      if (doubt != Doubt::None && !doubted.insert(reading.event->site).second) continue;
      if (!mendsReported(timeline, node, time, reported))
        ledger.report(nullptr, describeReading(study, {timeline.times[node], time}), *doubt);
      if (doubt == Doubt::None) reported.insert({commandKey(command), useKey(reading)});
    }
  }
}

void checkUsesOfMemory(const Study &study, Ledger &ledger, Reported &reported) {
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
    if (isNew) ledger.report(nullptr, describe(study, hazard), hazard.doubt());
    if (hazard.doubt() != Doubt::None) return;
    reported.insert({commandKey(command), useKey(use)});
    settled.insert({command.event->site, use.event->site});
  });
}

} // namespace

void checkMissingWait(const Study &study, Ledger &ledger, Reported &reported) {
  checkUsesOfMemory(study, ledger, reported);
  checkReadingsOfTimes(study, ledger, reported);
}

} // namespace hetcheck::ordering
