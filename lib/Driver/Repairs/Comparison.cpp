#include "Comparison.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
namespace {

constexpr std::string_view Divergence = "divergent-barrier";

Place lineOf(const Place &place, const Draft &draft) {
  return {place.path, draft.originOf(place).line};
}

/// From the best to the worst.
int rankOf(const KernelVerdict &kernel) {
  if (kernel.status == KernelStatus::Proved) return 0;
  return kernel.status == KernelStatus::NotAnalysed ? 3 : kernel.provedIf.empty() ? 2 : 1;
}

/// One result, in terms that an edit leaves as they are.
struct Digest {
  std::set<FaultKey> faults;
  /// By kernel. Barriers with one guard are examined once, so a new one may stand for an old one.
  std::multiset<Place> doubtedBarriers;
  std::multiset<std::string> gaps;
  std::map<std::pair<Place, std::string>, int> ranks;

  Digest(const FileResult &result, const Draft &draft) {
    for (const Finding &finding : result.report.findings) {
      faults.emplace(finding, draft);
      if (finding.check == Divergence) doubtedBarriers.insert(lineOf(finding.kernel, draft));
    }
    for (const OpenQuestion &question : result.questions)
      if (question.check == Divergence) doubtedBarriers.insert(lineOf(question.kernel, draft));
    for (ReportedGap gap : result.report.gaps) {
      std::erase_if(gap.message, llvm::isDigit);
      gaps.insert(std::move(gap.message));
    }
    for (const KernelVerdict &kernel : result.report.kernels)
      ranks[{lineOf(kernel.place, draft), kernel.name}] = rankOf(kernel);
  }
};

std::string objectionTo(const Digest &before, const Digest &after) {
  for (const Place &kernel : after.doubtedBarriers)
    if (after.doubtedBarriers.count(kernel) > before.doubtedBarriers.count(kernel))
      return "it is not known that the whole group reaches the barrier";
  if (!std::ranges::includes(before.gaps, after.gaps))
    return "it leaves a new gap in the host code";
  for (const auto &[kernel, rank] : before.ranks)
    if (const auto now = after.ranks.find(kernel);
        (now == after.ranks.end() ? 3 : now->second) > rank)
      return fmt::format("kernel {} loses its {}", kernel.second, rank < 2 ? "proof" : "analysis");
  return "";
}

bool isAbout(const OpenQuestion &question, const FaultKey &fault, const Draft &draft) {
  const Place first = lineOf(question.first, draft);
  const Place second = lineOf(question.second, draft);
  const bool isOfPair = first.line != 0 && question.check != "reversed-axes";
  return lineOf(question.kernel, draft) == fault.kernel &&
         (isOfPair
              ? std::min(first, second) == fault.first && std::max(first, second) == fault.second
              : question.check == fault.check);
}

} // namespace

FaultKey::FaultKey(const Finding &finding, const Draft &draft)
    : check(finding.check), first(lineOf(finding.place, draft)), second(first),
      kernel(lineOf(finding.kernel, draft)) {
  if (const Note *other = counterpartOf(finding)) second = lineOf(other->place, draft);
  if (second < first) std::swap(first, second);
}

std::string Comparison::reason(const Draft &draft) const {
  if (!left.empty()) return "it does not mend all of the fault";
  if (added.empty()) return objection.empty() ? doubt : objection;
  const Finding &finding = *added.front().second;
  return fmt::format("it leaves a {}{} at line {}",
                     finding.confidence == Confidence::Certain ? "" : "possible ", finding.check,
                     draft.originOf(finding.place).line);
}

Comparison compare(const Trial &before, const Trial &after, const std::set<FaultKey> &faults) {
  Comparison comparison;
  for (const auto [index, old, result] : llvm::enumerate(before.results, after.results)) {
    if (const FileVerdict &file = result->report.files.front(); file.status == FileStatus::Failed) {
      comparison.objection = "a file that it changes could not be analysed: " + file.reason;
      continue;
    }
    const Digest was(*old, before.draft);
    const Digest is(*result, after.draft);
    if (comparison.objection.empty()) comparison.objection = objectionTo(was, is);
    if (result->linkage.errors > old->linkage.errors) {
      comparison.objection = "it does not compile";
      comparison.isUseless = true;
    }
    for (const Finding &finding : result->report.findings) {
      const FaultKey key(finding, after.draft);
      const bool hasMoved =
          finding.check == Divergence && finding.confidence == Confidence::Possible;
      if (faults.contains(key))
        comparison.left.emplace_back(index, &finding);
      else if (!was.faults.contains(key) && !hasMoved)
        comparison.added.emplace_back(index, &finding);
    }
    for (const OpenQuestion &question : result->questions)
      if (llvm::any_of(faults, [&](const FaultKey &fault) {
            return isAbout(question, fault, after.draft);
          })) {
        comparison.doubt = "the analysis could not decide whether the fault is gone";
        comparison.isUseless |= question.check == "reversed-axes";
      }
  }
  return comparison;
}

} // namespace hetcheck
