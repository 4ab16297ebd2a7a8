#include "hetcheck/Report/Fingerprint.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SHA256.h>

namespace hetcheck {
namespace {

/// Without white space or a closing comment.
std::string codeOf(std::string_view line) {
  std::string code(line.substr(0, line.find("//")));
  std::erase_if(code, llvm::isSpace);
  return code;
}

} // namespace

// Baselines store these, so the recipe must never change. Messages stay out of it: they hold
// witnesses and wording, which do.
void addFingerprints(Report &report, SourceLines &lines,
                     const std::function<std::string(const std::string &)> &portablePath) {
  std::map<std::string, unsigned> occurrences;
  // Certain findings are numbered first, so that --possible does not rename them.
  for (const Confidence confidence : {Confidence::Certain, Confidence::Possible}) {
    for (ReportedFinding &finding : report.findings) {
      if (finding.confidence != confidence) continue;
      const Note *other = counterpartOf(finding);
      std::string key =
          fmt::format("{}\n{}\n{}\n{}\n", finding.check, portablePath(finding.place.path),
                      codeOf(lines.at(finding.place)), other ? codeOf(lines.at(other->place)) : "");
      key += std::to_string(occurrences[key]++);
      const auto digest = llvm::SHA256::hash(llvm::arrayRefFromStringRef(key));
      finding.fingerprint = llvm::toHex(llvm::ArrayRef(digest).take_front(16), true);
    }
  }
}

} // namespace hetcheck
