// The command line, understood.
#pragma once

#include "hetcheck/Model/Options.h"

#include <llvm/Support/Error.h>

#include <span>
#include <vector>

namespace hetcheck {

enum class Format : std::uint8_t { Text, Json, Sarif, GitHub, GitLab };
enum class Action : std::uint8_t { Check, Merge, Explain, Doctor, Init, ListChecks, Version, Help };
enum class Repairs : std::uint8_t { None, Show, Diff, Apply };

struct Settings {
  Action action = Action::Check;
  /// Paths, or what the subcommand takes.
  std::vector<std::string> operands;
  std::vector<std::string> compilerFlags;
  std::string databaseFolder;
  bool useSdks = true;

  std::optional<std::string> checks;
  LaunchSizes sizes;
  bool possible = false;
  bool dumpModel = false;

  Repairs repairs = Repairs::Show;

  Format format = Format::Text;
  std::string output;
  std::optional<bool> colour;
  bool verbose = false;
  bool timings = false;

  std::string changedSince;
  /// From 0.
  unsigned shard = 0;
  unsigned shards = 1;
  std::string baseline;
  std::string newBaseline;
  bool strict = false;
  bool unusedSuppressions = false;

  /// 0 for one worker a core.
  unsigned jobs = 0;
  bool useCache = true;
  /// Empty with --no-cache.
  std::string cacheFolder;
  /// For each file, in MiB and in seconds of processor time.
  unsigned memoryLimit = 4096;
  unsigned timeLimit = 300;
};

llvm::Expected<Settings> parseSettings(std::span<const char *const> arguments);

/// X[,Y[,Z]], each at least 1.
std::optional<std::array<std::uint64_t, 3>> parseSizes(llvm::StringRef text);

std::string_view helpText();

} // namespace hetcheck
