#include "hetcheck/Report/Annotations.h"

#include "hetcheck/Report/Json.h"
#include "hetcheck/Report/Text.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

/// The runner decodes these bytes and no others; ':' and ',' only in a property.
std::string escaped(std::string_view text, std::string_view special = "%\r\n") {
  std::string result;
  for (const char byte : text)
    if (special.find(byte) == std::string_view::npos)
      result += byte;
    else
      result += fmt::format("%{:02X}", static_cast<unsigned>(byte));
  return result;
}

std::string command(bool isError, const Place &place, std::string_view title,
                    std::string_view message) {
  const auto property = [](std::string_view text) { return escaped(printable(text), "%:,"); };
  const std::string position =
      place.line > 0 ? fmt::format(",line={},col={}", place.line, std::max(place.column, 1U)) : "";
  return fmt::format("::{} file={}{},title={}::{}\n", isError ? "error" : "warning",
                     property(place.path), position, property(title), escaped(message));
}

std::string withNotes(const Finding &finding, std::string_view separator) {
  std::string text = printable(finding.message);
  for (const Note &note : finding.notes) {
    text += separator;
    if (!note.place.path.empty())
      text += fmt::format("{}:{}: ", printable(note.place.path), note.place.line);
    text += printable(note.message);
  }
  return text;
}

} // namespace

std::string formatGitHub(const Report &report) {
  std::string text;
  for (const Finding &finding : report.findings)
    text += command(finding.confidence == Confidence::Certain, finding.place,
                    "hetcheck (" + finding.check + ")", withNotes(finding, "\n"));
  for (const FileVerdict &file : report.files)
    if (const std::string shortfall = shortfallOf(file); !shortfall.empty())
      text +=
          command(file.status == FileStatus::Failed, {file.path}, "hetcheck", printable(shortfall));
  // Notices have an allowance of their own.
  constexpr std::size_t MaxShown = 10;
  for (const char *level : {"error", "warning"})
    if (const std::size_t count = llvm::StringRef("\n" + text).count(fmt::format("\n::{} ", level));
        count > MaxShown)
      text += fmt::format("::notice title=hetcheck::GitHub shows only {} of these {} {}s on the "
                          "change; the step's log has them all\n",
                          MaxShown, count, level);
  return text + formatSummary(report);
}

std::string formatGitLab(const Report &report) {
  using llvm::json::Object;
  llvm::json::Array items;
  for (const ReportedFinding &finding : report.findings)
    items.push_back(Object{
        {"description", withNotes(finding, "; ")},
        {"check_name", finding.check},
        {"fingerprint", finding.fingerprint},
        {"severity", finding.confidence == Confidence::Certain ? "critical" : "minor"},
        {"location", Object{{"path", jsonText(finding.place.path)},
                            {"lines", Object{{"begin", std::max(finding.place.line, 1U)}}}}}});
  return printJson(std::move(items));
}

} // namespace hetcheck
