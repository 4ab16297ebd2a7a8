#include "hetcheck/Driver/Main.h"

#include "Doctor.h"
#include "Output.h"
#include "Pages.h"
#include "Review.h"
#include "Session.h"
#include "hetcheck/Driver/Run.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"
#include "hetcheck/Report/Baseline.h"
#include "hetcheck/Report/Groups.h"
#include "hetcheck/Report/Json.h"
#include "hetcheck/Report/Text.h"

#include <fmt/format.h>
#include <llvm/Support/raw_ostream.h>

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

Expected<Report> check(const Settings &settings) {
  Planner planner(settings);
  LinkGraph graph(planner);
  auto selection = selectFiles(settings, planner, graph);
  if (!selection) return selection.takeError();
  Report report = checkSelection(*selection, settings, planner, graph);
  report.shard = {settings.shard + 1, settings.shards};
  warnOfUnknownKernels(report, settings, *selection, planner);
  SourceLines lines(sourceOf);
  if (Error error = review(report, settings, planner, lines)) return error;
  return report;
}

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

/// Records the findings, which then count as known.
Expected<Baseline> record(Report report, const std::string &path) {
  const std::string folder = parentPath(canonicalPath(path));
  report.mapPaths([&](const std::string &file) { return relativePath(file, folder); });
  if (Error error = writeText(path, printJson(baselineOf(report)))) return error;
  Baseline baseline;
  for (const ReportedFinding &finding : report.findings) {
    baseline.fingerprints.insert(finding.fingerprint);
    baseline.fingerprints.insert(finding.members.begin(), finding.members.end());
  }
  return baseline;
}

ExitCode exitCodeOf(const Report &report, bool isStrict) {
  if (report.count(FileStatus::Failed) > 0) return Trouble;
  const bool isIncomplete =
      report.count(FileStatus::Partial) > 0 || report.count(KernelStatus::NotAnalysed) > 0;
  return !report.findings.empty() || (isStrict && isIncomplete) ? Findings : Clean;
}

Expected<ExitCode> produceReport(const Settings &settings) {
  for (const std::string &path : {settings.output, settings.newBaseline})
    if (Error error = checkWritable(path)) return error;
  auto baseline =
      settings.baseline.empty() ? Baseline() : load<Baseline>(settings.baseline, "baseline");
  if (!baseline) return baseline.takeError();
  auto report = settings.action == Action::Merge ? merge(settings) : check(settings);
  if (!report) return report.takeError();

  // The findings of a file that failed would drop out of the baseline.
  const bool canRecord = report->count(FileStatus::Failed) == 0;
  if (!settings.newBaseline.empty() && canRecord) baseline = record(*report, settings.newBaseline);
  if (!baseline) return baseline.takeError();
  report->baselined += std::erase_if(report->findings, [&](const ReportedFinding &finding) {
    const auto isKnown = [&](const std::string &each) {
      return baseline->fingerprints.contains(each);
    };
    return isKnown(finding.fingerprint) && llvm::all_of(finding.members, isKnown);
  });
  groupFindings(*report);
  const ExitCode code = exitCodeOf(*report, settings.strict);
  if (Error error = writeReport(std::move(*report), settings)) return error;
  if (!settings.newBaseline.empty() && !canRecord)
    return llvm::createStringError(settings.newBaseline + " was not written: a file failed");
  return code;
}

Expected<ExitCode> show(std::string_view text, ExitCode code = Clean) {
  if (Error error = writeText("", text)) return error;
  return code;
}

Expected<ExitCode> explain(const std::string &name) {
  for (const CheckPage &page : checkPages())
    if (page.name == name) return show(page.text);
  return llvm::createStringError(unknownName("check", name, checkNames));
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
  case Action::Explain: return explain(settings->operands.front());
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
  auto code = act(arguments);
  if (code) return *code;
  llvm::errs() << "hetcheck: error: " << printable(llvm::toString(code.takeError())) << "\n";
  return Trouble;
}

} // namespace hetcheck
