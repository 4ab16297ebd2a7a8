#include "hetcheck/Report/Sarif.h"

#include "hetcheck/Report/Json.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace hetcheck {
namespace {

using llvm::json::Array;
using llvm::json::Object;

constexpr llvm::StringRef schema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

std::string uriOf(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char byte : path)
    if (llvm::isAlnum(byte) || llvm::StringRef("-._~/").contains(byte))
      uri += byte;
    else
      uri += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  return uri;
}

/// In a message, brackets make links (section 3.11.6) and braces placeholders (3.11.5).
std::string literal(std::string_view text) {
  std::string result;
  for (const char byte : text) {
    if (byte == '[' || byte == ']' || byte == '\\') result += '\\';
    if (byte == '{' || byte == '}') result += byte;
    result += byte;
  }
  return result;
}

Object message(std::string_view text) { return Object{{"text", jsonText(text)}}; }

/// The column after `prefix`, in UTF-16 code units.
std::size_t columnAfter(llvm::StringRef prefix) {
  llvm::SmallVector<llvm::UTF16> units;
  return (llvm::convertUTF8ToUTF16String(prefix, units) ? units.size() : prefix.size()) + 1;
}

Object locationOf(const Place &place, SourceLines &lines) {
  Object physical{{"artifactLocation", Object{{"uri", uriOf(place.path)}}}};
  if (place.line > 0) {
    const llvm::StringRef line = lines.at(place);
    const std::size_t offset = std::max(place.column, 1U) - 1;
    const std::size_t start =
        offset > line.size() ? offset + 1 : columnAfter(line.substr(0, offset));
    const llvm::StringRef word = line.substr(offset).take_while(
        [](char byte) { return llvm::isAlnum(byte) || byte == '_'; });
    physical["region"] = Object{{"startLine", place.line},
                                {"startColumn", start},
                                {"endLine", place.line},
                                {"endColumn", start + std::max<std::size_t>(word.size(), 1)}};
  }
  return Object{{"physicalLocation", std::move(physical)}};
}

Object resultOf(const ReportedFinding &finding, SourceLines &lines) {
  std::string text = literal(finding.message);
  Array related;
  for (const Note &note : finding.notes) {
    if (note.place.path.empty()) {
      text += "\n" + literal(note.message);
      continue;
    }
    // GitHub shows a related location only if the message links to it.
    const std::size_t id = related.size() + 1;
    text += fmt::format("\n[{}]({})", literal(note.message), id);
    Object location = locationOf(note.place, lines);
    location["id"] = id;
    location["message"] = message(literal(note.message));
    related.push_back(std::move(location));
  }
  return Object{{"ruleId", finding.check},
                {"level", finding.confidence == Confidence::Certain ? "error" : "warning"},
                {"message", message(text)},
                {"locations", Array{locationOf(finding.place, lines)}},
                {"relatedLocations", std::move(related)},
                {"partialFingerprints", Object{{"primaryLocationLineHash", finding.fingerprint}}}};
}

Object ruleOf(const CheckPage &page) {
  return Object{{"id", page.name},
                {"shortDescription", message(page.summary)},
                {"fullDescription", message(page.summary)},
                {"help", Object{{"text", jsonText(page.text)}, {"markdown", jsonText(page.text)}}},
                {"defaultConfiguration", Object{{"level", "error"}}},
                {"properties", Object{{"tags", Array{"correctness"}}}}};
}

Object invocationOf(const Report &report, SourceLines &lines) {
  Array notifications;
  for (const FileVerdict &file : report.files)
    if (const std::string text = shortfallOf(file); !text.empty())
      notifications.push_back(
          Object{{"level", file.status == FileStatus::Failed ? "error" : "warning"},
                 {"message", message(literal(text))},
                 {"locations", Array{locationOf({file.path}, lines)}}});
  return Object{{"executionSuccessful", report.count(FileStatus::Failed) == 0},
                {"toolExecutionNotifications", std::move(notifications)}};
}

} // namespace

std::string formatSarif(const Report &report, SourceLines &lines, std::span<const CheckPage> pages,
                        std::string_view version) {
  Array rules;
  for (const CheckPage &page : pages) rules.push_back(ruleOf(page));
  Array results;
  for (const ReportedFinding &finding : report.findings)
    results.push_back(resultOf(finding, lines));
  Object driver{{"name", "hetcheck"}, {"version", jsonText(version)}, {"rules", std::move(rules)}};
  Object run{{"tool", Object{{"driver", std::move(driver)}}},
             {"columnKind", "utf16CodeUnits"},
             {"invocations", Array{invocationOf(report, lines)}},
             {"results", std::move(results)}};
  return printJson(
      Object{{"$schema", schema}, {"version", "2.1.0"}, {"runs", Array{std::move(run)}}});
}

} // namespace hetcheck
