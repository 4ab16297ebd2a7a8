#include "Review.h"

#include "hetcheck/Frontend/Literals.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Report/Fingerprint.h"
#include "hetcheck/Report/Groups.h"
#include "hetcheck/Report/Suppressions.h"

namespace hetcheck {
namespace {

/// Only a file that was checked whole can show that a comment is not needed.
llvm::Expected<Report> findUnused(const Report &report, Suppressions &suppressions,
                                  const Settings &settings, Planner &planner) {
  Report unused;
  for (const FileVerdict &file : report.files) {
    // Another shard's file may need a comment in a header.
    if (file.status != FileStatus::Checked ||
        (settings.shards > 1 && kindOfFile(file.path) == FileKind::Header))
      continue;
    auto configuration = planner.configurations().of(parentPath(file.path));
    if (!configuration) return configuration.takeError();
    for (Finding &finding : suppressions.unusedIn(file.path, planner.checksOf(**configuration)))
      unused.findings.push_back({std::move(finding), ""});
  }
  return unused;
}

} // namespace

std::string portablePath(const std::string &path) {
  return relativePath(path, repositoryRoot(parentPath(path)).value_or(canonicalPath(".")));
}

llvm::Error review(Report &report, const Settings &settings, Planner &planner, SourceLines &lines) {
  report.removePlaces([&](const std::string &path) {
    return !llvm::expectedToOptional(planner.reasonToIgnore(path)).value_or("").empty();
  });
  addFingerprints(report, lines, portablePath);

  Suppressions suppressions(lines, findStrings);
  // A comment on the line that a fault is reported at is meant for all of the fault.
  std::vector<std::pair<Finding, bool>> firsts;
  std::erase_if(report.findings, [&](const Finding &finding) {
    const bool isWanted = settings.possible || finding.confidence == Confidence::Certain;
    bool isSilenced = suppressions.silences(finding);
    const auto first =
        llvm::find_if(firsts, [&](const auto &each) { return haveOneCause(each.first, finding); });
    if (first != firsts.end())
      isSilenced |= first->second;
    else if (!finding.cause.empty())
      firsts.emplace_back(finding, isSilenced);
    report.suppressed += isWanted && isSilenced;
    return !isWanted || isSilenced;
  });
  if (!settings.unusedSuppressions) return llvm::Error::success();
  auto unused = findUnused(report, suppressions, settings, planner);
  if (!unused) return unused.takeError();
  addFingerprints(*unused, lines, portablePath);
  report.append(std::move(*unused));
  report.normalise();
  return llvm::Error::success();
}

} // namespace hetcheck
