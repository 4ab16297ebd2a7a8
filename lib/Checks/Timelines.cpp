// Runs the checks on the order of work on every timeline.
#include "EachCheck.h"

#include <algorithm>

namespace hetcheck {

void checkTimelines(CheckContext &context) {
  using namespace ordering;
  struct Check {
    std::string_view name;
    void (*run)(const Study &, Ledger &, Reported &);
    Reported reported;
  };
  std::vector<Check> checks{{"missing-wait", checkMissingWait},
                            {"stream-race", checkStreamRace},
                            {"missing-copy-back", checkMissingCopyBack},
                            {"uninitialized-read", checkUninitializedDeviceRead}};
  std::erase_if(checks, [&](const Check &check) { return !context.isEnabled(check.name); });
  if (checks.empty()) return;
  Footprints footprints(context);
  const auto isCommand = [](const HostEvent &event) {
    return std::holds_alternative<Command>(event.what);
  };
  for (const HostRun &run : context.program().runs) {
    if (std::ranges::none_of(run.events, isCommand)) continue;
    for (const Scenario &scenario : scenariosOf(context.program(), run)) {
      Timeline timeline{run, scenario};
      replay(context, timeline);
      for (const std::string &gap : timeline.gaps) context.ledger().noteGap(gap);
      for (Check &check : checks)
        check.run({context, footprints, timeline}, context.ledger(), check.reported);
      if (!footprints.isSpent()) continue;
      context.ledger().noteGap("the ordering checks reached their limit of work in '" + run.entry +
                               "'");
      return;
    }
  }
}

} // namespace hetcheck
