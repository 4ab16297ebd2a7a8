// What a user can tell the analysis.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace hetcheck {

/// Sizes, x first, for a kernel with no visible launch.
struct LaunchSizes {
  std::optional<std::array<std::uint64_t, 3>> block;
  std::optional<std::array<std::uint64_t, 3>> grid;
};

/// What one of a project's own functions does, taken in place of its body.
struct Wrapper {
  enum class Kind : std::uint8_t { Barrier, WarpBarrier, WaitsForStream, WaitsForDevice };
  Kind kind = Kind::Barrier;
  /// For WaitsForStream: the position of the stream or queue among the arguments, from 0.
  unsigned argument = 0;
};

struct AnalysisOptions {
  std::set<std::string, std::less<>> checks;
  LaunchSizes sizes;
  /// By kernel name, plain or qualified; these win over `sizes`.
  std::map<std::string, LaunchSizes> kernelSizes;
  /// By kernel name, plain or qualified: conditions that all its launches meet, as `provedIf` has
  /// them.
  std::map<std::string, std::vector<std::string>> kernelConditions;
  /// By function name, plain or qualified.
  std::map<std::string, Wrapper> wrappers;
  bool dumpModel = false;
};

} // namespace hetcheck
