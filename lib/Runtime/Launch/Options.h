// The options of the shim, as HETCHECK_OPTIONS spells them.
#pragma once

#include "hetcheck/Runtime/Shim.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hetcheck::runtime {

constexpr const char *optionsVariable = "HETCHECK_OPTIONS";
/// The exit status for wrong options, and for a run that had to see a copy and saw none.
constexpr int troubleStatus = 2;

struct Options {
  bool abort = false;
  bool trace = false;
  bool heap = true;
  bool quiet = false;
  bool requireCopies = false;
  int exitCode = 1;
  std::string traceFile;
  std::string log;
  std::vector<hetcheck_shape> shapes;
};

/// Applies settings such as `abort=1:log='my log.jsonl'`, the later overriding the earlier. They
/// are separated by colons, commas or white space. Returns what is wrong with the text, if
/// anything.
std::optional<std::string> parseOptions(std::string_view text, Options &options);

/// One setting, quoted so that `parseOptions` reads any value back.
std::string spellOption(std::string_view key, std::string_view value);

/// The bytes that the shape spans, or 0 if it is empty, too large, or wider than its pitch.
std::uint64_t sizeOf(const hetcheck_shape &shape);

} // namespace hetcheck::runtime
