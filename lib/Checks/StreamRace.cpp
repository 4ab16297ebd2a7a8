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
  Finding finding =
      findingOf("stream-race", placeOf(later.event->site),
                fmt::format("{} {} {} while {} may still be {} it", nameOf(study, later),
                            verbFor(*hazard.second), nameOf(study, hazard.first->object),
                            isSameName ? "an earlier one" : nameOf(study, earlier),
                            verbFor(*hazard.first, true)));
  addCallChain(finding, later.event->site);
  noteAccess(study, later, *hazard.second, finding);
  noteCommand(study, earlier, *hazard.first, finding);
  finding.notes.push_back({finding.place, fmt::format("both reach byte {}, and nothing orders them",
                                                      toString(hazard.meeting.byte))});
  noteWaits(study, hazard, finding);
  const Advice *advice = later.as<Command>()->advice;
  noteAdvice(advice ? advice->order : "", "make this wait for the first", finding);
  return finding;
}

} // namespace

void checkStreamRace(const Study &study, Ledger &ledger, Reported &reported) {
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
