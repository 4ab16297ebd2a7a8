// Runs the checks on the order of work on every timeline.
#include "EachCheck.h"

#include <algorithm>

namespace hetcheck {
namespace {

using namespace ordering;

struct Check {
  std::string_view name;
  void (*run)(const Study &, Ledger &, Reported &);
  Reported reported;
};

/// Whether it hands work to the default stream, or waits for that, though it is given a stream.
bool bypassesCallersStream(const Timeline &timeline) {
  return !timeline.callersQueues.empty() &&
         std::ranges::any_of(timeline.operations, [](const ordering::Operation &operation) {
           const auto isDefault = [&](Term queue) {
             return queue && objectAt((*operation.frame)(queue).value()) == 0;
           };
           const auto *command = operation.as<Command>();
           const auto *wait = operation.as<Wait>();
           return (command && isDefault(command->queue)) ||
                  (wait && wait->kind == Wait::Kind::Queue &&
                   std::ranges::any_of(wait->handles, isDefault));
         });
}

void study(CheckContext &context, Footprints &footprints, Timeline &timeline,
           std::span<Check> checks) {
  replay(context, timeline);
  for (const std::string &gap : timeline.gaps) context.ledger().noteGap(gap);
  for (Check &check : checks)
    check.run({context, footprints, timeline}, context.ledger(), check.reported);
}

} // namespace

void checkTimelines(CheckContext &context) {
  std::vector<Check> checks{{"missing-wait", checkMissingWait},
                            {"stream-race", checkStreamRace},
                            {"missing-copy-back", checkMissingCopyBack},
                            {"uninitialized-read", checkUninitializedDeviceRead}};
  std::erase_if(checks, [&](const Check &check) { return !context.isEnabled(check.name); });
  if (checks.empty()) return;
  Footprints footprints(context);
  const auto usesDevice = [](const HostEvent &event) {
    return std::holds_alternative<Command>(event.what) || std::holds_alternative<Wait>(event.what);
  };
  for (const HostRun &run : context.program().runs) {
    if (std::ranges::none_of(run.events, usesDevice)) continue;
    bool isUnreached = std::ranges::any_of(run.events, [](const HostEvent &event) {
      return std::holds_alternative<Command>(event.what) && !event.guard.is(0);
    });
    for (const Scenario &scenario : scenariosOf(context, run)) {
      Timeline timeline{run, scenario};
      study(context, footprints, timeline, checks);
      isUnreached &= timeline.times.empty();
      if (bypassesCallersStream(timeline)) {
        Timeline other{run, scenario, true};
        context.ledger().restOn(run.place, "the stream that '" + run.entry +
                                               "' is given may be non-blocking, and so not "
                                               "ordered with the default stream");
        study(context, footprints, other, checks);
        context.ledger().restOn({});
      }
      if (!footprints.isSpent()) continue;
      context.ledger().noteGap("the ordering checks reached their limit of work in '" + run.entry +
                               "'");
      return;
    }
    if (isUnreached)
      context.ledger().noteGap("no inputs that were tried lead '" + run.entry +
                               "' to its copies and launches, so their order was not checked");
  }
}

} // namespace hetcheck
