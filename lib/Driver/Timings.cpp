#include "Timings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <ctime>

namespace hetcheck {
namespace {

constexpr std::array PhaseNames{"plan",     "precompile", "parse", "link",
                                "evaluate", "check",      "repair"};

struct Account {
  double seconds = 0;
  unsigned times = 0;
};

struct Accounts {
  bool isEnabled = false;
  std::array<Account, PhaseNames.size()> phases;
  std::optional<Phase> current;
  std::clock_t since = 0;

  Account &of(Phase phase) { return phases[llvm::to_underlying(phase)]; }
  /// Returns the phase that was current.
  std::optional<Phase> switchTo(std::optional<Phase> next) {
    const std::clock_t start = std::exchange(since, std::clock());
    if (current) of(*current).seconds += static_cast<double>(since - start) / CLOCKS_PER_SEC;
    return std::exchange(current, next);
  }
} accounts;

} // namespace

PhaseTimer::PhaseTimer(Phase phase) {
  if (!accounts.isEnabled) return;
  ++accounts.of(phase).times;
  outer_ = accounts.switchTo(phase);
}

PhaseTimer::~PhaseTimer() {
  if (accounts.isEnabled) accounts.switchTo(outer_);
}

void enableTimings() { accounts.isEnabled = true; }

void printTimings(std::string_view subject) {
  std::vector<std::string> parts;
  double total = 0;
  for (const auto [name, account] : llvm::zip(PhaseNames, std::exchange(accounts.phases, {}))) {
    if (account.times == 0) continue;
    total += account.seconds;
    parts.push_back(
        fmt::format("{} {:.2f}{}", name, account.seconds,
                    account.times > 1 ? fmt::format(" ({} times)", account.times) : ""));
  }
  if (!parts.empty())
    llvm::errs() << fmt::format("{:7.2f} s  {}: {}\n", total, subject, fmt::join(parts, ", "));
}

} // namespace hetcheck
