// Two streams, queues or tasks touch the same memory with no order between them.
#include "Common/OrderWording.h"
#include "EachCheck.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::ordering {
namespace {

bool isAtomic(const Touch &touch) {
  return touch.access && isAtomic(touch.access->kind) && touch.access->scope == Scope::Device;
}

/// Both set a flag to one constant, or copy the same bytes to the same place.
bool agree(const Study &study, const Hazard &hazard) {
  if (!hazard.first->changes() || !hazard.second->changes()) return false;
  if (const Access *first = hazard.first->access, *second = hazard.second->access; first && second)
    return first->value && first->value.isConstant() && first->value == second->value &&
           first->offset.isConstant();
  const auto distance = [&](Time time) {
    const Operation &operation = study.timeline.operations[time];
    const Command &copy = *operation.as<Command>();
    return copy.source && copy.destination
               ? (*operation.frame)(copy.source->address - copy.destination->address)
               : Term();
  };
  return distance(hazard.earlier) && distance(hazard.earlier) == distance(hazard.later);
}

Finding describe(const Study &study, const Hazard &hazard) {
  const Operation &earlier = study.timeline.operations[hazard.earlier];
  const Operation &later = study.timeline.operations[hazard.later];
  const bool isSameName = nameOf(study, earlier) == nameOf(study, later);
  const Place start = placeOf(earlier.event->site);
  const std::string namesake = start == placeOf(later.event->site)
                                   ? "an earlier one"
                                   : fmt::format("the one of line {}", start.line);
  Finding finding = findingOf(
      "stream-race", placeOf(later.event->site),
      fmt::format("{} {} {} while {} may still be {} it", nameOf(study, later),
                  verbFor(*hazard.second), nameOf(study, hazard.first->object),
                  isSameName ? namesake : nameOf(study, earlier), verbFor(*hazard.first, true)));
  addCallChain(finding, later.event->site);
  noteAccess(study, later, *hazard.second, finding);
  noteCommand(study, earlier, *hazard.first, finding);
  finding.notes.push_back({finding.place, fmt::format("both reach byte {}, and nothing orders them",
                                                      toString(hazard.meeting.byte))});
  noteWaits(study, hazard, finding);
  const Advice *advice = later.as<Command>()->advice;
  noteAdvice(advice ? advice->order : "", "make this wait for the first", finding);
  finding.picture = drawTimeline(study, hazard);
  prescribe(finding, remedy::Wait{earlier.event, later.event});
  return finding;
}

// A caller that passes a stream makes the arguments ready there, and goes on to use them there.
//   void decode(const float *in, float *out, cudaStream_t stream) {
//     decodeBoxes<<<blocks, 256>>>(in, out);
void checkUnusedStream(const Study &study, Ledger &ledger, Reported &reported) {
  const Timeline &timeline = study.timeline;
  const auto isCallers = [&](const Operation &operation, Term value) {
    return value && timeline.callersQueues.contains((*operation.frame)(value).value());
  };
  const auto mayOrder = [&](const Operation &operation) {
    const auto *command = operation.as<Command>();
    const auto *code = operation.as<Unfollowed>();
    const auto *wait = operation.as<Wait>();
    const auto hasCallers = [&](std::span<const Term> values) {
      return std::ranges::any_of(values, [&](Term value) { return isCallers(operation, value); });
    };
    return (wait && (wait->kind != Wait::Kind::Queue || hasCallers(wait->handles))) ||
           (command && isCallers(operation, command->queue)) ||
           (code && hasCallers(code->reachable));
  };
  if (!timeline.areCallersNonBlocking || !timeline.isComplete ||
      std::ranges::any_of(timeline.operations, mayOrder))
    return;
  for (const Operation &operation : timeline.operations) {
    const auto *command = operation.as<Command>();
    if (!command || !command->launch || objectAt((*operation.frame)(command->queue).value()) != 0)
      continue;
    const auto given = std::ranges::find_if(operation.touches, [&](const Touch &touch) {
      const MemoryObject &object = study.context.object(touch.object);
      return touch.changes() && object.space == Space::Unknown && !object.isLost;
    });
    const std::optional<Doubt> doubt = bothHappen(timeline, operation, operation);
    const Place place = placeOf(operation.event->site);
    if (given == operation.touches.end() || !doubt || !reported.insert({place, place}).second)
      continue;
    Finding finding = findingOf(
        "stream-race", place,
        fmt::format("{} writes {} on the default stream, while the caller's work is on the stream "
                    "that it passes",
                    nameOf(study, operation), nameOf(study, given->object)));
    addCallChain(finding, operation.event->site);
    noteAccess(study, operation, *given, finding);
    noteAdvice("", "launch it on that stream", finding);
    prescribe(finding, remedy::Wait{operation.event, nullptr});
    ledger.report(nullptr, std::move(finding), *doubt);
  }
}

} // namespace

void checkStreamRace(const Study &study, Ledger &ledger, Reported &reported) {
  checkUnusedStream(study, ledger, reported);
  // What follows the later command in its queue usually races too, and one wait mends it all.
  std::set<const Site *> settled;
  const auto isWanted = [&](const Operation &earlier, const Operation &) {
    return !settled.contains(earlier.event->site);
  };
  const auto weigh = [&](Hazard &hazard) {
    if (isAtomic(*hazard.first) && isAtomic(*hazard.second)) return false;
    // Two kernels that both test the data may be sharing out the elements by it.
    if (hazard.meeting.dataDependent > 1) hazard.meeting.doubt = Doubt::Data;
    if (agree(study, hazard)) hazard.meeting.doubt = Doubt::SameValue;
    return true;
  };
  findHazards<Command>(study, {isWanted, weigh}, [&](const Hazard &hazard) {
    const Site *earlier = study.timeline.operations[hazard.earlier].event->site;
    const Site *later = study.timeline.operations[hazard.later].event->site;
    const std::pair<Place, Place> key = std::minmax({placeOf(earlier), placeOf(later)});
    if (!reported.contains(key)) ledger.report(nullptr, describe(study, hazard), hazard.doubt());
    if (hazard.doubt() != Doubt::None) return;
    reported.insert(key);
    settled.insert(earlier);
  });
}

} // namespace hetcheck::ordering
