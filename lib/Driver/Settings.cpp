#include "Settings.h"

#include "Cache.h"
#include "hetcheck/Report/CheckNames.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <getopt.h>

namespace hetcheck {
namespace {

using llvm::StringRef;

struct Option {
  const char *name;
  char letter;
  /// What its value must be; null if it takes none.
  const char *expects;
  /// False if the value is not what it expects.
  bool (*apply)(Settings &, StringRef);
};

template <auto member, auto value> bool setTo(Settings &settings, StringRef) {
  settings.*member = value;
  return true;
}

template <auto member> bool setText(Settings &settings, StringRef value) {
  settings.*member = value.str();
  return !value.empty();
}

template <auto member> bool setCount(Settings &settings, StringRef value) {
  return !value.getAsInteger(10, settings.*member) && settings.*member > 0;
}

template <auto member> bool setSizes(Settings &settings, StringRef value) {
  return (settings.sizes.*member = parseSizes(value)).has_value();
}

/// Of several, the one that changes least wins, whatever their order.
template <Repairs value> bool setRepairs(Settings &settings, StringRef) {
  settings.repairs = settings.repairs == Repairs::Show ? value : std::min(settings.repairs, value);
  return true;
}

bool setFormat(Settings &settings, StringRef value) {
  constexpr std::array<StringRef, 5> names{"text", "json", "sarif", "github", "gitlab"};
  const auto found = llvm::find(names, value);
  settings.format = static_cast<Format>(found - names.begin());
  return found != names.end();
}

bool setColour(Settings &settings, StringRef value) {
  settings.colour = value == "auto" ? std::nullopt : std::optional(value == "always");
  return llvm::is_contained({"auto", "always", "never"}, value);
}

bool setShard(Settings &settings, StringRef value) {
  const auto [index, count] = value.split('/');
  unsigned number = 0;
  if (index.getAsInteger(10, number) || count.getAsInteger(10, settings.shards)) return false;
  settings.shard = number - 1;
  return number >= 1 && number <= settings.shards;
}

constexpr Option options[] = {
    {"build-dir", 'p', "a folder", setText<&Settings::databaseFolder>},
    {"no-sdk", 0, nullptr, setTo<&Settings::useSdks, false>},
    {"checks", 0, "a list of checks", setText<&Settings::checks>},
    {"possible", 0, nullptr, setTo<&Settings::possible, true>},
    {"block", 0, "X[,Y[,Z]], each at least 1", setSizes<&LaunchSizes::block>},
    {"grid", 0, "X[,Y[,Z]], each at least 1", setSizes<&LaunchSizes::grid>},
    {"dump-model", 0, nullptr, setTo<&Settings::dumpModel, true>},
    {"fix", 0, nullptr, setRepairs<Repairs::Apply>},
    {"diff", 0, nullptr, setRepairs<Repairs::Diff>},
    {"no-repairs", 0, nullptr, setRepairs<Repairs::None>},
    {"format", 0, "text, json, sarif, github or gitlab", setFormat},
    {"output", 'o', "a file", setText<&Settings::output>},
    {"color", 0, "auto, always or never", setColour},
    {"verbose", 'v', nullptr, setTo<&Settings::verbose, true>},
    {"timings", 0, nullptr, setTo<&Settings::timings, true>},
    {"changed-since", 0, "a git revision", setText<&Settings::changedSince>},
    {"shard", 0, "I/N, with I from 1 to N", setShard},
    {"baseline", 0, "a file", setText<&Settings::baseline>},
    {"write-baseline", 0, "a file", setText<&Settings::newBaseline>},
    {"strict", 0, nullptr, setTo<&Settings::strict, true>},
    {"unused-suppressions", 0, nullptr, setTo<&Settings::unusedSuppressions, true>},
    {"jobs", 'j', "a number, at least 1", setCount<&Settings::jobs>},
    {"no-cache", 0, nullptr, setTo<&Settings::useCache, false>},
    {"cache-dir", 0, "a folder", setText<&Settings::cacheFolder>},
    {"memory-limit", 0, "a number of MiB", setCount<&Settings::memoryLimit>},
    {"time-limit", 0, "a number of seconds", setCount<&Settings::timeLimit>},
    {"list-checks", 0, nullptr, setTo<&Settings::action, Action::ListChecks>},
    {"version", 0, nullptr, setTo<&Settings::action, Action::Version>},
    {"help", 'h', nullptr, setTo<&Settings::action, Action::Help>},
};

/// What getopt_long returns for the option.
int codeOf(const Option &option) {
  return option.letter != 0 ? option.letter : 256 + static_cast<int>(&option - options);
}

llvm::Error unknownOption(StringRef word) {
  if (!word.consume_front("--"))
    return llvm::createStringError(
        fmt::format("unknown option '{}'; compiler flags go after '--'", word.str()));
  std::vector<std::string> names;
  for (const Option &option : options) names.push_back(fmt::format("--{}", option.name));
  const std::string name = "--" + word.split('=').first.str();
  if (llvm::is_contained(names, name)) return llvm::createStringError(name + " takes no value");
  return llvm::createStringError(
      unknownName("option", name, std::vector<std::string_view>(names.begin(), names.end())));
}

llvm::Error parseOptions(std::vector<const char *> words, Settings &settings) {
  // The leading '-' keeps operands in order; the ':' tells a missing value from an unknown option.
  std::string letters = "-:";
  std::vector<option> table;
  for (const Option &known : options) {
    table.push_back(
        {known.name, known.expects ? required_argument : no_argument, {}, codeOf(known)});
    if (known.letter != 0) letters += fmt::format("{}{}", known.letter, known.expects ? ":" : "");
  }
  table.emplace_back();
  words.insert(words.begin(), "hetcheck");
  optind = 0;
  while (true) {
    const StringRef word =
        std::size_t(optind) < words.size() && words.size() > 1 ? words[std::max(optind, 1)] : "";
    const int code = getopt_long(static_cast<int>(words.size()), const_cast<char **>(words.data()),
                                 letters.c_str(), table.data(), nullptr);
    if (code == -1) return llvm::Error::success();
    if (code == 1) {
      settings.operands.emplace_back(optarg);
      continue;
    }
    const Option *found = llvm::find_if(options, [&](const Option &known) {
      return codeOf(known) == (code == ':' ? optopt : code);
    });
    const StringRef spelling = word.starts_with("--") ? word.split('=').first : word.take_front(2);
    // An abbreviation would stop working when a later release adds an option.
    if (found == std::end(options) || (word.starts_with("--") && spelling.substr(2) != found->name))
      return unknownOption(word);
    if (code == ':')
      return llvm::createStringError(fmt::format("{} needs {}", spelling.str(), found->expects));
    if (!found->apply(settings, found->expects ? optarg : ""))
      return llvm::createStringError(
          fmt::format("{} needs {}, not '{}'", spelling.str(), found->expects, optarg));
  }
}

/// What is wrong with the command line as a whole, or null.
const char *conflictIn(const Settings &settings) {
  if (settings.action == Action::Explain && settings.operands.size() != 1)
    return "explain needs the name of one check or status; see --list-checks";
  if (settings.action == Action::Merge && settings.operands.empty())
    return "merge needs the JSON reports to join";
  if (!settings.newBaseline.empty() && (settings.shards > 1 || !settings.changedSince.empty()))
    return "--write-baseline needs the whole tree, not --shard or --changed-since";
  if (settings.action == Action::Init && settings.operands.size() > 1)
    return "init takes one folder";
  if (settings.repairs > Repairs::Show && settings.action != Action::Check)
    return "--fix and --diff go with a check of files, and with no other command";
  if (settings.repairs == Repairs::Diff && settings.format != Format::Text)
    return "--diff prints a patch, and takes no --format";
  if (settings.repairs > Repairs::Show && !settings.newBaseline.empty())
    return "--write-baseline would hide the findings that --fix and --diff are for";
  return nullptr;
}

} // namespace

llvm::Expected<Settings> parseSettings(std::span<const char *const> arguments) {
  Settings settings;
  if (!arguments.empty())
    settings.action = llvm::StringSwitch<Action>(arguments.front())
                          .Case("merge", Action::Merge)
                          .Case("explain", Action::Explain)
                          .Case("doctor", Action::Doctor)
                          .Case("init", Action::Init)
                          .Default(Action::Check);
  if (settings.action != Action::Check) arguments = arguments.subspan(1);
  const auto dashes = llvm::find(arguments, StringRef("--"));
  if (dashes != arguments.end()) settings.compilerFlags.assign(dashes + 1, arguments.end());
  if (llvm::Error error = parseOptions({arguments.begin(), dashes}, settings)) return error;
  if (const char *conflict = conflictIn(settings)) return llvm::createStringError(conflict);
  if (settings.cacheFolder.empty()) settings.cacheFolder = Cache::defaultFolder();
  if (!settings.useCache) settings.cacheFolder.clear();
  if (settings.checks)
    if (llvm::Error error = selectChecks(*settings.checks, {}).takeError()) return error;
  return settings;
}

std::optional<std::array<std::uint64_t, 3>> parseSizes(StringRef text) {
  std::array<std::uint64_t, 3> sizes{1, 1, 1};
  llvm::SmallVector<StringRef> parts;
  text.split(parts, ',');
  if (parts.size() > sizes.size()) return std::nullopt;
  for (std::size_t axis = 0; axis < parts.size(); ++axis)
    if (parts[axis].trim().getAsInteger(10, sizes[axis]) || sizes[axis] == 0) return std::nullopt;
  return sizes;
}

std::string_view helpText() {
  return R"(usage: hetcheck [options] [PATH...] [-- compiler flags]   check files or trees
       hetcheck run [options] -- PROGRAM [ARGS...]        check a program's run
       hetcheck init | explain NAME | doctor [PATH...] | merge REPORT.json...

  --fix, --diff             apply or print verified repairs; or --no-repairs
  -p DIR                    folder of compile_commands.json, if it is not found
  --no-sdk                  use the built-in declarations, not installed SDKs
  --checks LIST             names and globs; -name removes one (--list-checks)
  --possible                also show findings that rest on an assumption
  --block, --grid X,Y,Z     sizes for kernels with no visible launch
  --format FORMAT, -o FILE  text, json, sarif, github or gitlab; where it goes
  --color WHEN              auto, always or never
  -v, --dump-model, --timings   say what is undecided, understood, or slow
  --changed-since REF       only the files that changes since REF can affect
  --shard I/N               only the I-th of N parts
  --baseline FILE           hide the findings that --write-baseline FILE saved
  --strict                  also fail on code that was not analysed
  --unused-suppressions     report comments that suppress nothing
  -j N, --cache-dir DIR     workers; where results are kept, unless --no-cache
  --memory-limit MIB, --time-limit SECONDS   for each file; default 4096, 300

Exit status: 0 no finding, 1 findings, 2 wrong usage or a file that failed.
)";
}

} // namespace hetcheck
