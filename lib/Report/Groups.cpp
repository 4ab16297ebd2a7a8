#include "hetcheck/Report/Groups.h"

#include <algorithm>

namespace hetcheck {

bool haveOneCause(const Finding &first, const Finding &second) {
  return !first.cause.empty() && first.cause == second.cause && first.check == second.check &&
         first.confidence == second.confidence && first.place.path == second.place.path;
}

void groupFindings(Report &report) {
  std::vector<ReportedFinding> groups;
  for (ReportedFinding &finding : report.findings) {
    const auto first = std::ranges::find_if(
        groups, [&](const Finding &each) { return haveOneCause(each, finding); });
    if (first == groups.end()) {
      groups.push_back(std::move(finding));
      continue;
    }
    first->notes.push_back({finding.place, "also: " + finding.message});
    if (const Note *other = counterpartOf(finding);
        other && other->place.line != finding.place.line)
      first->notes.push_back({other->place, other->message});
    first->members.push_back(std::move(finding.fingerprint));
  }
  for (Finding &finding : groups) finding.cause.clear();
  report.findings = std::move(groups);
}

} // namespace hetcheck
