#include "Init.h"

#include "Output.h"
#include "Review.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"
#include "hetcheck/Report/Baseline.h"
#include "hetcheck/Report/Groups.h"
#include "hetcheck/Report/Json.h"
#include "hetcheck/Report/NextSteps.h"
#include "hetcheck/Report/Text.h"

#include <fmt/ranges.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

#include <iostream>

namespace hetcheck {
namespace {

constexpr std::string_view BaselineName = "hetcheck-baseline.json";

/// The flags that most sources were given from the project's own files.
std::vector<std::string> commonFlags(const std::string &folder, const Outcome &outcome) {
  constexpr std::size_t MaxFlags = 6;
  std::map<std::string, std::size_t> users;
  for (const Plan *plan : llvm::make_first_range(outcome.results)) {
    for (const IncludeFolder &each : plan->command.flags.folders)
      if (isWithin(each.path, folder) && each.path != parentPath(plan->command.file))
        ++users["-I" + relativePath(each.path, folder)];
    for (const std::string &macro : plan->command.flags.buildMacros) ++users["-D" + macro];
  }
  std::vector<std::string> flags;
  llvm::append_range(flags, llvm::make_first_range(users));
  std::ranges::sort(flags, {},
                    [&](const std::string &flag) { return std::pair(~users[flag], flag); });
  flags.resize(std::min(flags.size(), MaxFlags));
  for (std::string &flag : flags)
    if (flag.find_first_of(" ,[]{}#'\"") != std::string::npos) flag = fmt::format("{:?}", flag);
  return flags;
}

/// Its settings are comments, so that it changes no result until someone has read it.
std::string configurationFor(const std::string &folder, const Outcome &outcome,
                             const Report &report) {
  std::string text =
      "# Settings for hetcheck, for this folder and all below it. Every key is optional.\n"
      "version: 1\n";
  const auto add = [&](const std::string &comment, const std::string &setting) {
    text += "\n# " + printable(comment) + "\n" +
            (setting.empty() ? "" : "# " + printable(setting) + "\n");
  };
  const auto withDatabase = llvm::find_if(
      outcome.results, [](const auto &each) { return !each.first->database.empty(); });
  if (withDatabase != outcome.results.end())
    add("Flags come from " + relativePath(withDatabase->first->database, folder) +
            ". Any here are added.",
        "flags: []");
  else if (const std::vector<std::string> flags = commonFlags(folder, outcome); !flags.empty())
    add("These flags were worked out from the tree. Flags that are stated here win over that.",
        fmt::format("flags: [{}]", fmt::join(flags, ", ")));
  else
    add("Compiler flags for every source.", "flags: [-Iinclude, -DNAME=1]");
  for (const auto &[count, cause, action, setting] : nextStepsOf(report))
    if (!setting.empty())
      add(fmt::format("For {} of the kernels {}: {}.", count, cause, action), setting);
  add("Code to leave out, and checks to switch off.", "exclude: [legacy/]");
  return text + "# checks: [-warp-mask]\n";
}

std::string hookFor(bool hasBaseline) {
  return fmt::format(R"(repos:
  - repo: local
    hooks:
      - id: hetcheck
        name: hetcheck
        language: system
        entry: hetcheck
        files: \.(c|cc|cpp|cxx|cu|hip|cl|opencl|h|hh|hpp|cuh|inc)$
        require_serial: true
{})",
                     hasBaseline ? fmt::format("        args: [--baseline, {}]\n", BaselineName)
                                 : "");
}

class Dialogue {
public:
  explicit Dialogue(std::string folder) : folder_(std::move(folder)) {}

  bool has(std::string_view name) const {
    const std::string path = joinPath(folder_, name);
    return llvm::sys::fs::exists(path) || llvm::sys::fs::is_symlink_file(path);
  }

  llvm::Error create(std::string_view name, std::string_view text) const {
    if (llvm::Error error = createFile(joinPath(folder_, name), text)) return error;
    return writeText("", fmt::format("Wrote {}.\n", name));
  }

  /// False unless someone at a terminal says yes.
  static bool agrees(std::string_view question) {
    if (!llvm::sys::Process::StandardInIsUserInput() ||
        !llvm::sys::Process::StandardOutIsDisplayed())
      return false;
    std::cout << question << " [y/N] " << std::flush;
    std::string answer;
    return std::getline(std::cin, answer) &&
           llvm::StringRef(answer).trim().starts_with_insensitive("y");
  }

  llvm::Error offerBaseline(const Report &report) const {
    if (has(BaselineName) || report.count(FileStatus::Failed) > 0) return llvm::Error::success();
    if (agrees("Accept today's findings and coverage in a baseline, so that only new ones fail?"))
      return create(BaselineName, printJson(baselineOf(report, portablePath)));
    return writeText(
        "", fmt::format("To accept today's findings and coverage, and fail only on new ones:\n"
                        "    hetcheck --write-baseline {0}\n"
                        "    hetcheck --strict --baseline {0}\n",
                        BaselineName));
  }

  llvm::Error offerHook() const {
    constexpr std::string_view Name = ".pre-commit-config.yaml";
    if (llvm::StringRef(textOrNothing(joinPath(folder_, Name))).contains("hetcheck"))
      return llvm::Error::success();
    const std::string hook = hookFor(has(BaselineName));
    if (has(Name) || !agrees("Check each commit, with a hook for pre-commit?"))
      return writeText(
          "", fmt::format("To check each commit, add this to {} and run 'pre-commit install':\n{}",
                          Name, hook));
    if (llvm::Error error = create(Name, hook)) return error;
    return writeText("", "Run 'pre-commit install' to switch it on.\n");
  }

private:
  std::string folder_;
};

} // namespace

llvm::Error setUp(const std::string &folder, const Outcome &outcome) {
  Report shown = outcome.report;
  groupFindings(shown);
  shown.mapPaths([&](const std::string &path) { return relativePath(path, folder); });
  if (llvm::Error error = writeText("", formatSummary(shown))) return error;
  const Dialogue dialogue(folder);
  const std::string name = dialogue.has(".hetcheck.yaml") ? ".hetcheck.yaml" : ".hetcheck.yml";
  // A new file would take the place of one further up.
  const auto inherited = llvm::find_if(outcome.results, [&](const auto &each) {
    const std::string &path = each.first->configuration;
    return !path.empty() && !isWithin(path, folder);
  });
  const std::string existing = dialogue.has(name) ? name
                               : inherited != outcome.results.end()
                                   ? relativePath(inherited->first->configuration, folder)
                                   : "";
  if (llvm::Error error =
          existing.empty()
              ? dialogue.create(name, configurationFor(folder, outcome, shown))
              : writeText("", printable(existing) + " exists already, and is left as it is.\n"))
    return error;
  if (llvm::Error error = dialogue.offerBaseline(outcome.report)) return error;
  return dialogue.offerHook();
}

} // namespace hetcheck
