#include "OrderWording.h"

#include <fmt/format.h>

namespace hetcheck::ordering {
namespace {

constexpr unsigned MaxWaits = 2;

/// Why waiting for the events of `wait` does not wait for `command`.
std::string whyEventFails(const Study &study, const Operation &wait, Time command) {
  if (wait.awaited.empty()) return "waits for an event that has not been recorded";
  const Time recorded = study.timeline.times[wait.awaited.back()];
  const unsigned line = placeOf(study.timeline.operations[recorded].event->site).line;
  return fmt::format(fmt::runtime(recorded < command
                                      ? "waits only for the work up to line {}, which is earlier"
                                      : "waits for the work of line {}, which does not follow it"),
                     line);
}

/// Empty if `operation` is no attempt to wait.
std::string whyWaitFails(const Study &study, const Operation &operation, const Hazard &hazard) {
  if (const auto *wait = operation.as<Wait>(); wait && wait->isPromised) {
    if (!study.timeline.operations[hazard.earlier].as<Command>()->queue)
      return wait->name + " does not join it";
    return wait->name + " " +
           (wait->kind == Wait::Kind::Events ? whyEventFails(study, operation, hazard.earlier)
                                             : "waits for other work only");
  }
  const auto *command = operation.as<Command>();
  if (!command) return "";
  const bool isLater = &operation == &study.timeline.operations[hazard.later];
  if (command->blocks && (*operation.frame)(command->blocks).is(1) && !isLater)
    return command->name + " blocks, but is not ordered after it";
  const auto *later = study.timeline.operations[hazard.later].as<Command>();
  if (later && !command->after.empty() && command->queue == later->queue && command->queue)
    return command->name + " " + whyEventFails(study, operation, hazard.earlier);
  return "";
}

} // namespace

std::string nameOf(const Study &study, ObjectId object) {
  const std::string &name = study.context.object(object).name;
  if (name.starts_with("the ")) return name;
  return name.empty() || name == "memory" ? "the memory" : "'" + name + "'";
}

std::string nameOf(const Study &study, const Operation &command) {
  const Program &program = study.context.program();
  const Command &what = *command.as<Command>();
  if (!what.launch) return what.name;
  return "kernel '" + program.kernels[program.launches[*what.launch].kernel].name + "'";
}

std::string queueNameOf(const Study &study, const Operation &command) {
  const Term queue = (*command.frame)(command.as<Command>()->queue);
  if (!queue || !queue.isConstant()) return "";
  const ObjectId object = objectAt(queue.value());
  if (object == 0) return "the default stream";
  if (object >= study.context.program().objects.size()) return "";
  const std::string &name = study.context.object(object).name;
  return name.empty() || name.find(' ') != std::string::npos ? "" : "'" + name + "'";
}

std::string_view verbFor(const Touch &touch, bool isOngoing) {
  switch (touch.kind) {
  case Touch::Kind::Read: return isOngoing ? "reading" : "reads";
  case Touch::Kind::Write: return isOngoing ? "writing" : "writes";
  case Touch::Kind::Release: return isOngoing ? "freeing" : "frees";
  case Touch::Kind::Allocate: break;
  }
  return isOngoing ? "allocating" : "allocates";
}

void noteAccess(const Study &study, const Operation &command, const Touch &touch,
                Finding &finding) {
  if (touch.site && placeOf(touch.site) != placeOf(command.event->site))
    finding.notes.push_back(
        {touch.site->place, fmt::format("{} {} it here", nameOf(study, command), verbFor(touch))});
}

void noteCommand(const Study &study, const Operation &command, const Touch &touch,
                 Finding &finding) {
  const std::string queue = queueNameOf(study, command);
  finding.notes.push_back({placeOf(command.event->site),
                           fmt::format("{} is started here{}{}", nameOf(study, command),
                                       queue.empty() ? "" : " on ", queue),
                           true});
  addCallChain(finding, command.event->site);
  noteAccess(study, command, touch, finding);
}

void noteWaits(const Study &study, const Hazard &hazard, Finding &finding) {
  const std::vector<Operation> &operations = study.timeline.operations;
  const Time doubted = study.timeline.graph.firstPossibleWait(operations[hazard.earlier].node);
  if (doubted <= hazard.later && (doubted < hazard.later || operations[doubted].timed.empty())) {
    const auto *wait = operations[doubted].as<Wait>();
    finding.notes.push_back(
        {placeOf(operations[doubted].event->site),
         (wait ? wait->name : "this") + " may wait for it, but is not known to"});
    return;
  }
  std::set<Place> shown;
  for (Time time = hazard.later; time > hazard.earlier && shown.size() < MaxWaits; --time)
    if (std::string why = whyWaitFails(study, operations[time], hazard);
        !why.empty() && shown.insert(placeOf(operations[time].event->site)).second)
      finding.notes.push_back({placeOf(operations[time].event->site), std::move(why)});
}

void noteAdvice(std::string_view advice, std::string_view fallback, Finding &finding) {
  finding.notes.push_back({finding.place, std::string(advice.empty() ? fallback : advice)});
}

} // namespace hetcheck::ordering
