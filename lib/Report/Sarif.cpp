#include "hetcheck/Report/Sarif.h"

#include "hetcheck/Report/Json.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <numeric>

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

/// The value that GitHub's upload computes, and warns about if it differs: a polynomial of the 100
/// UTF-16 units from the line's start, blanks left out, and how many lines so far have had it.
std::string lineHashOf(const FileText &file, unsigned line) {
  constexpr std::size_t Window = 100;
  constexpr std::uint64_t Base = 37;
  llvm::SmallVector<llvm::UTF16> units;
  std::vector<std::size_t> starts;
  for (unsigned each = 1;
       each <= file.lineCount() && (each <= line || units.size() < starts.back() + Window);
       ++each) {
    if (each <= line) starts.push_back(units.size());
    std::string text = jsonText(file.line(each)).getAsString().value_or("").str();
    std::erase_if(text, [](char byte) { return byte == ' ' || byte == '\t'; });
    llvm::SmallVector<llvm::UTF16> own;
    llvm::convertUTF8ToUTF16String(text, own);
    units.append(own);
    units.push_back(each < file.lineCount() ? '\n' : 0xFFFF);
  }
  units.append(Window, 0);
  const auto hashAt = [&](std::size_t start) {
    return std::accumulate(units.begin() + start, units.begin() + start + Window, std::uint64_t{0},
                           [](std::uint64_t hash, llvm::UTF16 unit) { return hash * Base + unit; });
  };
  const std::uint64_t hash = hashAt(starts.back());
  return fmt::format("{:x}:{}", hash, std::ranges::count(starts, hash, hashAt));
}

/// The way to the fault: the launch, the calls, the other half and the fault itself.
Object flowOf(const Finding &finding, SourceLines &lines) {
  Array steps;
  const auto add = [&](const Place &place, const std::string &text) {
    Object location = locationOf(place, lines);
    location["message"] = message(literal(text));
    steps.push_back(Object{{"location", std::move(location)}});
  };
  for (const Note &note : llvm::reverse(finding.notes))
    if ((note.isStep || note.isCounterpart) && !note.place.path.empty())
      add(note.place, note.message);
  add(finding.place, finding.message);
  return Object{{"threadFlows", Array{Object{{"locations", std::move(steps)}}}}};
}

Object fixOf(const Fix &fix, SourceLines &lines) {
  const auto columnOf = [&](const Place &place) {
    return columnAfter(llvm::StringRef(lines.at(place)).take_front(place.column - 1));
  };
  std::map<std::string, Array> replacements;
  for (const auto &[begin, end, text] : fix.edits)
    replacements[begin.path].push_back(
        Object{{"deletedRegion", Object{{"startLine", begin.line},
                                        {"startColumn", columnOf(begin)},
                                        {"endLine", end.line},
                                        {"endColumn", columnOf(end)}}},
               {"insertedContent", message(text)}});
  Array changes;
  for (auto &[path, each] : replacements)
    changes.push_back(Object{{"artifactLocation", Object{{"uri", uriOf(path)}}},
                             {"replacements", std::move(each)}});
  return Object{
      {"description",
       message(literal(fix.description +
                       (fix.isVerified() ? "" : " (not verified: " + fix.objection + ")")))},
      {"artifactChanges", std::move(changes)},
      {"properties", Object{{"verified", fix.isVerified()}}}};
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
  Object result{{"ruleId", finding.check},
                {"level", finding.confidence == Confidence::Certain ? "error" : "warning"},
                {"message", message(text)},
                {"locations", Array{locationOf(finding.place, lines)}},
                {"relatedLocations", std::move(related)},
                {"codeFlows", Array{flowOf(finding, lines)}},
                {"partialFingerprints",
                 Object{{"primaryLocationLineHash", lineHashOf(lines.of(finding.place.path),
                                                               std::max(finding.place.line, 1U))},
                        {"hetcheck/v1", finding.fingerprint}}}};
  if (finding.fix) result["fixes"] = Array{fixOf(*finding.fix, lines)};
  return result;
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
