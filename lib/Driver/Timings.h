// Where the processor time of a run goes, for --timings.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace hetcheck {

enum class Phase : std::uint8_t { Plan, Precompile, Parse, Link, Evaluate, Check, Repair };

/// While it lives, the time of the process counts for its phase, and for no phase around that.
class PhaseTimer {
public:
  explicit PhaseTimer(Phase phase);
  PhaseTimer(const PhaseTimer &) = delete;
  PhaseTimer &operator=(const PhaseTimer &) = delete;
  ~PhaseTimer();

private:
  std::optional<Phase> outer_;
};

template <typename Work> auto timed(Phase phase, Work work) {
  const PhaseTimer timer(phase);
  return work();
}

/// Until this is called, nothing is timed or printed.
void enableTimings();
/// Writes a line on the phases since the last one to standard error. Each process must do so before
/// it starts a worker, which would count them again.
void printTimings(std::string_view subject);

} // namespace hetcheck
