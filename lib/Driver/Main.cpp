#include "hetcheck/Driver/Main.h"

#include "Doctor.h"
#include "Init.h"
#include "Output.h"
#include "Pages.h"
#include "Repairs/Repairs.h"
#include "Review.h"
#include "Session.h"
#include "Timings.h"
#include "hetcheck/Driver/Run.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"
#include "hetcheck/Report/Baseline.h"
#include "hetcheck/Report/Groups.h"
#include "hetcheck/Report/Json.h"
#include "hetcheck/Report/Markdown.h"
#include "hetcheck/Report/Text.h"

#include <fmt/format.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>

namespace hetcheck {
namespace {

using llvm::Error;
using llvm::Expected;

enum ExitCode : std::uint8_t { Clean = 0, Findings = 1, Trouble = 2 };

template <class Content> Expected<Content> load(const std::string &path, const char *what) {
  auto value = readJson(path);
  if (!value) return value.takeError();
  Content content;
  llvm::json::Path::Root root(what);
  if (fromJSON(*value, content, root)) return content;
  return llvm::createStringError(fmt::format("{}: {}", path, llvm::toString(root.getError())));
}

/// A name can be missed only where all that its configuration covers has been read.
void warnOfUnknownKernels(const Report &report, const Settings &settings,
                          const Selection &selection, Planner &planner) {
  if (!settings.changedSince.empty() || settings.shards > 1) return;
  for (const Configuration *configuration : planner.configurations().all()) {
    const std::string scope = llvm::StringRef(configuration->path).rsplit(".hetcheck.").first.str();
    if (!selection.files.contains(scope) && !planner.isNamedWhole(scope)) continue;
    for (const auto &[name, line] : configuration->kernelLines)
      if (llvm::none_of(report.kernels, [&](const KernelVerdict &kernel) {
            return (kernel.name == name || kernel.name.ends_with("::" + name));
          }))
        llvm::errs() << fmt::format("{}:{}: warning: no kernel is named '{}'\n",
                                    relativePath(configuration->path, planner.workingFolder()),
                                    line, name);
  }
}

/// The check of the files as they are on the disk.
class Check {
public:
  explicit Check(const Settings &settings)
      : settings_(settings), planner_(settings), graph_(planner_, settings.cacheFolder),
        runner_(settings, jobsOf(settings), planner_, graph_) {}

  Error run(bool warns = true) {
    if (settings_.timings) enableTimings();
    auto selection = timed(Phase::Plan, [&] { return selectFiles(settings_, planner_, graph_); });
    printTimings("the choice of files");
    if (Error error = std::move(selection).moveInto(selection_)) return error;
    outcome_ = checkSelection(selection_, runner_);
    outcome_.report.shard = {settings_.shard + 1, settings_.shards};
    if (warns) warnOfUnknownKernels(outcome_.report, settings_, selection_, planner_);
    SourceLines lines(textOrNothing);
    return review(outcome_.report, settings_, planner_, lines);
  }

  Outcome &outcome() { return outcome_; }
  Runner &runner() { return runner_; }

private:
  const Settings &settings_;
  Planner planner_;
  LinkGraph graph_;
  Runner runner_;
  Selection selection_;
  Outcome outcome_;
};

Expected<Report> merge(const Settings &settings) {
  Report report;
  // The path of each shard's report, by the number of shards and then by its own.
  std::map<std::uint64_t, std::map<std::uint64_t, std::string>> shards;
  for (const std::string &path : settings.operands) {
    auto part = load<Report>(path, "report");
    if (!part) return part;
    const auto [index, count] = part->shard;
    // Whole reports, such as those of several folders, join in any number.
    if (const auto [first, isNew] = shards[count].try_emplace(index, path); !isNew && count > 1)
      return llvm::createStringError(
          fmt::format("{} and {} are both shard {}/{}", first->second, path, index, count));
    report.append(std::move(*part));
  }
  for (const auto &[count, paths] : shards)
    for (std::uint64_t index = 1; index <= count; ++index)
      if (!paths.contains(index))
        return llvm::createStringError(
            fmt::format("the report of shard {}/{} is missing", index, count));
  report.mapPaths(
      [](const std::string &path) { return path.empty() ? path : canonicalPath(path); });
  report.normalise();
  return report;
}

/// Hides what a baseline has. With `--write-baseline` that is all, unless a file failed, whose
/// findings would drop out of the baseline.
Error applyBaseline(Report &report, Baseline baseline, const Settings &settings) {
  if (!settings.newBaseline.empty() && report.count(FileStatus::Failed) == 0) {
    const llvm::json::Value value = baselineOf(report, portablePath);
    if (Error error = writeText(settings.newBaseline, printJson(value))) return error;
    llvm::json::Path::Root root;
    fromJSON(value, baseline = {}, root);
  }
  baseline.applyTo(report, portablePath);
  return Error::success();
}

ExitCode exitCodeOf(const Report &report, bool isStrict) {
  if (report.count(FileStatus::Failed) > 0) return Trouble;
  const auto fails = [&](const auto &verdict) { return report.failsStrictly(verdict); };
  const bool isIncomplete =
      llvm::any_of(report.files, fails) || llvm::any_of(report.kernels, fails);
  return !report.findings.empty() || (isStrict && isIncomplete) ? Findings : Clean;
}

Expected<ExitCode> finish(Report report, const Settings &settings) {
  groupFindings(report);
  const ExitCode code = exitCodeOf(report, settings.strict);
  const bool hasFailed = report.count(FileStatus::Failed) > 0;
  if (Error error = writeReport(std::move(report), settings)) return error;
  if (!settings.newBaseline.empty() && hasFailed)
    return llvm::createStringError(settings.newBaseline + " was not written: a file failed");
  return code;
}

/// Standard output has the patch alone.
Expected<ExitCode> showPatch(Report report, const Mending &mending, const Settings &settings) {
  groupFindings(report);
  report.mapPaths([](const std::string &path) { return relativePath(path, canonicalPath(".")); });
  if (Error error = writeText(settings.output, patchOf(mending.draft))) return error;
  llvm::errs() << formatFailures(report, settings.strict) << formatSummary(report);
  if (!report.findings.empty()) llvm::errs() << fmt::format("The patch mends {}.\n", mending.count);
  return exitCodeOf(report, settings.strict);
}

Expected<ExitCode> checkAndRepair(const Settings &settings, const Baseline &baseline) {
  // Repairs that are saved may let others through. The last round reports what is left.
  constexpr unsigned MaxRounds = 8;
  std::uint64_t fixed = 0;
  for (unsigned round = 1;; ++round) {
    Check check(settings);
    Outcome &outcome = check.outcome();
    if (Error error = check.run(round == 1)) return error;
    if (Error error = applyBaseline(outcome.report, baseline, settings)) return error;
    if (settings.repairs == Repairs::Diff)
      return showPatch(outcome.report, mend(outcome, settings, check.runner()), settings);
    // With --fix the first round would try each repair twice, alone and with the others.
    const bool mayApply = settings.repairs == Repairs::Apply && round < MaxRounds;
    if (settings.repairs != Repairs::None && !(mayApply && round == 1))
      addFixes(outcome, settings, check.runner());
    const bool isWorthwhile =
        round == 1 || llvm::any_of(outcome.report.findings, [](const ReportedFinding &finding) {
          return finding.fix && finding.fix->isVerified();
        });
    if (mayApply && isWorthwhile) {
      const Mending mending = mend(outcome, settings, check.runner());
      if (Error error = save(mending.draft)) return error;
      fixed += mending.count;
      if (!mending.draft.empty()) continue;
      if (round == 1) addFixes(outcome, settings, check.runner());
    }
    outcome.report.fixed = fixed;
    return finish(std::move(outcome.report), settings);
  }
}

Expected<ExitCode> produceReport(const Settings &settings) {
  for (const std::string &path : {settings.output, settings.newBaseline})
    if (Error error = checkWritable(path)) return error;
  auto baseline =
      settings.baseline.empty() ? Baseline() : load<Baseline>(settings.baseline, "baseline");
  if (!baseline) return baseline.takeError();
  if (settings.action == Action::Check) return checkAndRepair(settings, *baseline);
  auto report = merge(settings);
  if (!report) return report.takeError();
  if (Error error = applyBaseline(*report, *baseline, settings)) return error;
  return finish(std::move(*report), settings);
}

Expected<ExitCode> init(const Settings &settings) {
  const std::string folder = settings.operands.empty() ? "." : settings.operands.front();
  if (!llvm::sys::fs::is_directory(folder))
    return llvm::createStringError(folder + ": not a folder");
  Check check(settings);
  if (Error error = check.run()) return error;
  if (Error error = setUp(canonicalPath(folder), check.outcome())) return error;
  return Clean;
}

Expected<ExitCode> show(std::string_view text, ExitCode code = Clean) {
  if (Error error = writeText("", text)) return error;
  return code;
}

Expected<ExitCode> explain(const Settings &settings) {
  constexpr std::size_t Usual = 80, Widest = 100;
  const std::size_t columns = llvm::sys::Process::StandardOutColumns();
  std::vector<CheckPage> pages = checkPages();
  llvm::append_range(pages, statusPages());
  std::string name = settings.operands.front();
  llvm::replace(name, ' ', '-');
  std::vector<std::string_view> names;
  for (const CheckPage &page : pages) {
    if (page.name == name)
      return show(renderMarkdown(page.text, columns == 0 ? Usual : std::min(columns, Widest),
                                 wantsColour(settings)));
    names.push_back(page.name);
  }
  return llvm::createStringError(unknownName("check or status", name, names));
}

Expected<ExitCode> listChecks() {
  std::string text;
  for (const CheckPage &page : checkPages())
    if (llvm::is_contained(checkNames, page.name))
      text += fmt::format("{:<20}{}\n", page.name, page.summary);
  return show(text);
}

Expected<ExitCode> doctor(const Settings &settings) {
  Planner planner(settings);
  auto text = describeSetUp(settings, planner);
  if (!text) return text.takeError();
  const Toolchain &found = planner.toolchain();
  return show(*text, !found.resources.empty() && found.hasCHeaders && found.hasCxxHeaders
                         ? Clean
                         : Trouble);
}

Expected<ExitCode> act(std::span<const char *const> arguments) {
  auto settings = parseSettings(arguments);
  if (!settings) return settings.takeError();
  switch (settings->action) {
  case Action::Help: return show(helpText());
  case Action::Version: return show("hetcheck " HETCHECK_VERSION "\n");
  case Action::ListChecks: return listChecks();
  case Action::Explain: return explain(*settings);
  case Action::Init: return init(*settings);
  case Action::Doctor: return doctor(*settings);
  case Action::Check:
  case Action::Merge: break;
  }
  return produceReport(*settings);
}

} // namespace

int runCommandLine(std::span<const char *const> arguments) {
  if (!arguments.empty() && std::string_view(arguments.front()) == "run")
    return runUnderShim(arguments.subspan(1));
  // Past `ulimit -f` a write then fails like any other, and the cache does without it.
  std::signal(SIGXFSZ, SIG_IGN);
  static const std::string shortage = "hetcheck: error: " + describeShortage(0) + "\n";
  std::set_new_handler([] {
    std::fputs(shortage.c_str(), stderr);
    std::_Exit(Trouble);
  });
  auto code = act(arguments);
  if (code) return *code;
  llvm::errs() << "hetcheck: error: " << printable(llvm::toString(code.takeError())) << "\n";
  return Trouble;
}

} // namespace hetcheck
