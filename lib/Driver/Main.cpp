#include "hetcheck/Driver/Main.h"

#include "Session.h"
#include "hetcheck/Driver/Run.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"
#include "hetcheck/Report/CheckNames.h"
#include "hetcheck/Report/Fingerprint.h"
#include "hetcheck/Report/Json.h"
#include "hetcheck/Report/Text.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

namespace hetcheck {
namespace {

enum ExitCode : std::uint8_t { Clean = 0, Findings = 1, Trouble = 2 };

bool wantsColour(const Settings &settings) {
  return settings.colour.value_or(settings.output.empty() &&
                                  llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty() &&
                                  llvm::sys::Process::StandardOutHasColors());
}

llvm::Expected<ExitCode> check(const Settings &settings) {
  Planner planner(settings);
  auto selection = selectFiles(settings, planner);
  if (!selection) return selection.takeError();
  Report report = checkSelection(*selection, settings);

  SourceLines lines([](const std::string &path) {
    return llvm::expectedToOptional(readText(path)).value_or("");
  });
  addFingerprints(report, lines, [&](const std::string &path) {
    return relativePath(path, repositoryRoot(parentPath(path)).value_or(planner.workingFolder()));
  });
  if (!settings.possible)
    std::erase_if(report.findings,
                  [](const Finding &finding) { return finding.confidence != Confidence::Certain; });
  report.mapPaths(
      [&](const std::string &path) { return relativePath(path, planner.workingFolder()); });

  const std::string text =
      settings.format == Format::Json
          ? printJson(report)
          : formatText(report, lines, {wantsColour(settings), settings.verbose});
  if (llvm::Error error = llvm::writeToOutput(settings.output.empty() ? "-" : settings.output,
                                              [&](llvm::raw_ostream &stream) {
                                                stream << text;
                                                return llvm::Error::success();
                                              }))
    return error;
  if (report.count(FileStatus::Failed) > 0) return Trouble;
  return report.findings.empty() ? Clean : Findings;
}

llvm::Expected<ExitCode> act(std::span<const char *const> arguments) {
  auto settings = parseSettings(arguments);
  if (!settings) return settings.takeError();
  switch (settings->action) {
  case Action::Help: llvm::outs() << helpText(); return Clean;
  case Action::Version: llvm::outs() << "hetcheck " HETCHECK_VERSION "\n"; return Clean;
  case Action::ListChecks:
    for (const std::string_view name : checkNames) llvm::outs() << name << "\n";
    return Clean;
  default: return check(*settings);
  }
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
