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

/// What a kernel's parameter, or a member of one, is given.
struct ArgumentDescription {
  /// Of an integer, or of an array of them.
  std::vector<std::int64_t> values;
  /// Of a pointer or a tensor, in elements.
  std::optional<std::int64_t> length;
  std::vector<std::int64_t> sizes, strides;
};

/// The launch of a kernel that has no visible one.
struct LaunchDescription : LaunchSizes {
  std::optional<std::array<std::uint64_t, 3>> cluster;
  std::optional<std::int64_t> sharedBytes;
  std::vector<std::string> templateArguments;
  /// By name: "n", "T0", "image.pitch".
  std::map<std::string, ArgumentDescription> arguments;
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
  std::map<std::string, LaunchDescription> launches;
  /// By kernel name, plain or qualified: conditions that all its launches meet, as `provedIf` has
  /// them.
  std::map<std::string, std::vector<std::string>> kernelConditions;
  /// By function name, plain or qualified.
  std::map<std::string, Wrapper> wrappers;
  bool dumpModel = false;
};

} // namespace hetcheck
