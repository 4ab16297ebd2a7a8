// The counts of one run, shared by all its processes.
#pragma once

#include "Launch/Options.h"

#include <atomic>
#include <cstdint>

namespace hetcheck::runtime {

/// Hands the tally down to child processes.
constexpr const char *tallyVariable = "HETCHECK_TALLY";

/// Lives in a System V segment: that takes no file descriptor from the program and leaves nothing
/// behind, however the run ends.
struct Tally {
  /// Tells the run's segment from a later one that was given the same number.
  std::uint64_t token = 0;
  /// The process that prints the summary.
  std::int64_t owner = 0;
  std::atomic<std::uint64_t> copies = 0;
  /// Copies that could not be checked at all.
  std::atomic<std::uint64_t> unchecked = 0;
  /// Copies that were checked without knowing the size of some memory.
  std::atomic<std::uint64_t> unsized = 0;
  std::atomic<std::uint64_t> violations = 0;
  std::atomic<std::uint64_t> reports = 0;
};

/// A tally owned by this process, and the value of `tallyVariable` that leads to it.
/// Null where the system has no shared memory.
Tally *createTally(std::string &address);

/// Null if the address leads to no tally.
Tally *attachTally(const char *address);

/// Prints and logs the summary, and returns the status that the run ends with, given the
/// program's own. Allocates nothing, so it may follow a signal.
int finishRun(const Tally &tally, const Options &options, int status);

} // namespace hetcheck::runtime
