#include "hetcheck/Report/Report.h"

#include <algorithm>
#include <tuple>

namespace hetcheck {
namespace {

/// Keeps, of the items with one identity, the one of lowest rank.
template <class Item, class Identity, class Rank>
void keepFirst(std::vector<Item> &items, Identity identity, Rank rank) {
  std::ranges::sort(items, [&](const Item &left, const Item &right) {
    const auto order = identity(left) <=> identity(right);
    return order != 0 ? order < 0 : rank(left) < rank(right);
  });
  const auto repeats = std::ranges::unique(items, {}, identity);
  items.erase(repeats.begin(), repeats.end());
}

template <class Item> void moveTo(std::vector<Item> &to, std::vector<Item> &from) {
  std::ranges::move(from, std::back_inserter(to));
}

auto identityOf(const KernelVerdict &kernel) {
  return std::tie(kernel.place.path, kernel.place.line, kernel.name);
}

/// The worst first. A proof under conditions is better than none.
auto severity(const KernelVerdict &kernel) {
  return std::pair(-static_cast<int>(kernel.status), !kernel.provedIf.empty());
}

/// A header's template has no instance in most units that include it, so a unit that analysed the
/// kernel outranks one that did not, and one with a real instance outranks one with stand-ins.
auto rankAcrossUnits(const KernelVerdict &kernel) {
  return std::tuple(kernel.status == KernelStatus::NotAnalysed,
                    kernel.hasStandInArguments && kernel.status != KernelStatus::Faulty,
                    severity(kernel));
}

} // namespace

const Note *counterpartOf(const Finding &finding) {
  const auto note = std::ranges::find_if(finding.notes, &Note::isCounterpart);
  return note == finding.notes.end() ? nullptr : &*note;
}

std::string shortfallOf(const FileVerdict &file) {
  if (file.status == FileStatus::Failed) return "not checked: " + file.reason;
  return file.status == FileStatus::Partial ? "partly checked: " + file.reason : "";
}

Report Report::ofUnit(FileVerdict file, Analysis analysis) {
  Report report;
  for (Finding &finding : analysis.findings) report.findings.push_back({std::move(finding), ""});
  report.kernels = std::move(analysis.kernels);
  keepFirst(report.kernels, identityOf, severity);
  for (std::string &gap : analysis.gaps) report.gaps.push_back({file.path, std::move(gap)});
  file.model = std::move(analysis.modelDump);
  report.files.push_back(std::move(file));
  return report;
}

void Report::append(Report other) {
  moveTo(findings, other.findings);
  moveTo(files, other.files);
  moveTo(kernels, other.kernels);
  moveTo(gaps, other.gaps);
  suppressed += other.suppressed;
  baselined += other.baselined;
  fixed += other.fixed;
}

void Report::normalise() {
  keepFirst(
      findings,
      [](const Finding &finding) {
        const Note *other = counterpartOf(finding);
        return std::tuple(finding.place, finding.check, other ? other->place : Place{});
      },
      [](const Finding &finding) {
        std::vector<std::pair<Place, std::string_view>> notes;
        notes.reserve(finding.notes.size());
        for (const Note &note : finding.notes) notes.emplace_back(note.place, note.message);
        return std::tuple(finding.confidence, std::string_view(finding.message), notes,
                          std::string_view(finding.picture));
      });
  keepFirst(
      files, [](const FileVerdict &file) { return std::tie(file.path); },
      [](const FileVerdict &file) { return std::tie(file.status, file.reason); });
  keepFirst(kernels, identityOf, [](const KernelVerdict &kernel) {
    return std::tuple(rankAcrossUnits(kernel), std::string_view(kernel.reason), kernel.place.column,
                      kernel.obstacle);
  });
  keepFirst(gaps, std::identity(), [](const ReportedGap &) { return 0; });
}

void Report::mapPaths(const std::function<std::string(const std::string &)> &map) {
  for (ReportedFinding &finding : findings) {
    finding.place.path = map(finding.place.path);
    for (Note &note : finding.notes) note.place.path = map(note.place.path);
    if (finding.fix)
      for (Edit &edit : finding.fix->edits) edit.begin.path = edit.end.path = map(edit.begin.path);
  }
  for (FileVerdict &file : files) file.path = map(file.path);
  for (KernelVerdict &kernel : kernels) kernel.place.path = map(kernel.place.path);
  for (ReportedGap &gap : gaps) gap.path = map(gap.path);
}

void Report::removePlaces(const std::function<bool(const std::string &)> &isForeign) {
  std::erase_if(findings, [&](const Finding &finding) {
    const Note *other = counterpartOf(finding);
    return isForeign(finding.place.path) && (!other || isForeign(other->place.path));
  });
  std::erase_if(kernels, [&](const KernelVerdict &kernel) { return isForeign(kernel.place.path); });
}

bool Report::failsStrictly(const FileVerdict &file) const {
  return file.status == FileStatus::Partial && !acceptedFiles.contains(&file - files.data());
}

bool Report::failsStrictly(const KernelVerdict &kernel) const {
  const std::size_t index = &kernel - kernels.data();
  return lostProofs.contains(index) ||
         (kernel.status == KernelStatus::NotAnalysed && !acceptedKernels.contains(index));
}

std::string Report::labelOf(const KernelVerdict &kernel) const {
  // Paths that were made relative are no longer in order.
  const auto isNamesake = [&](const KernelVerdict &other) {
    return other.name == kernel.name && other.place.path == kernel.place.path;
  };
  return std::ranges::count_if(kernels, isNamesake) < 2
             ? kernel.name
             : kernel.name + " (line " + std::to_string(kernel.place.line) + ")";
}

std::size_t Report::count(FileStatus status) const {
  return std::ranges::count(files, status, &FileVerdict::status);
}

std::size_t Report::count(KernelStatus status) const {
  return std::ranges::count(kernels, status, &KernelVerdict::status);
}

} // namespace hetcheck
