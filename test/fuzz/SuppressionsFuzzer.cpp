#include "hetcheck/Frontend/Literals.h"
#include "hetcheck/Report/Suppressions.h"
#include "hetcheck/Report/Text.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  using namespace hetcheck;
  SourceLines lines([&](const std::string &) { return std::string(data, size); });
  Suppressions suppressions(lines, findStrings);
  suppressions.silences({"warp-mask", Confidence::Certain, {"a", 2, 1}});
  Report report;
  for (Finding &finding : suppressions.unusedIn("a", {"warp-mask", "a"}))
    report.findings.push_back({std::move(finding), ""});
  if (formatText(report, lines, {}).find('\x1b') != std::string::npos) __builtin_trap();
  return 0;
}
