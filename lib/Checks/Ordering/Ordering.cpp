#include "Ordering.h"

#include <algorithm>

namespace hetcheck {

void checkOrdering(Context &context) {
  using namespace ordering;
  struct Check {
    std::string_view name;
    void (*run)(const Study &, Reported &);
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
      for (Check &check : checks) check.run({context, footprints, timeline}, check.reported);
      if (!footprints.isSpent()) continue;
      context.program().gaps.push_back("the ordering checks reached their limit of work in '" +
                                       run.entry + "'");
      return;
    }
  }
}

} // namespace hetcheck
