#include "Premises.h"

#include <algorithm>

namespace hetcheck {

Premises premisesAt(const Program &program, const Place &place) {
  const auto goesThrough = [&](const HostRun &run) {
    return std::ranges::any_of(run.events, [&](const HostEvent &event) {
      return event.site && event.site->place == place;
    });
  };
  const bool isLocated = std::ranges::any_of(program.runs, goesThrough);
  Premises premises;
  for (const HostRun &run : program.runs) {
    if (isLocated && !goesThrough(run)) continue;
    premises.insert(run.premises.begin(), run.premises.end());
    for (std::size_t index = run.firstLaunch; index < run.endLaunch; ++index)
      premises.insert(program.launches[index].premises.begin(),
                      program.launches[index].premises.end());
  }
  return premises;
}

// Choices are tried one at a time, and several sizes may fit together in a way that no such trial
// shows. That can excuse where an access lands, but not a barrier that is missing.
//   const int row = threadIdx.x / (TILE_N / THREAD_N) * THREAD_M;
//   out[(blockIdx.y * TILE_M + row) * width + column] = sum;
const Premise *excusingPremise(const Finding &finding) {
  using Kind = Premise::Kind;
  const bool isAboutBarriers =
      finding.check == "read-write-race" || finding.check == "divergent-barrier";
  const bool isAboutBytes = finding.check == "out-of-bounds" || finding.check == "rect-geometry" ||
                            finding.check == "uninitialized-read";
  unsigned choices = 0;
  for (const Premise &premise : finding.premises) {
    choices += !premise.otherChoices.empty() && (premise.kind == Kind::Number || isAboutBytes);
    if (premise.kind == Kind::Damage || (premise.kind == Kind::Record && isAboutBytes) ||
        (choices > 1 && !isAboutBarriers))
      return &premise;
  }
  return nullptr;
}

} // namespace hetcheck
