#include "hetcheck/Report/Text.h"

#include "hetcheck/Report/NextSteps.h"
#include "hetcheck/Report/Patch.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

namespace hetcheck {
namespace {

/// Generated code has lines of any length; only this many bytes around the caret are shown.
constexpr std::size_t excerptBytes = 160;

constexpr std::string_view bold = "1";
constexpr std::string_view red = "1;31";
constexpr std::string_view green = "1;32";
constexpr std::string_view magenta = "1;35";
constexpr std::string_view cyan = "1;36";

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Such as "5 files: 3 checked, 2 partial".
std::string tally(std::string_view noun,
                  std::initializer_list<std::pair<std::size_t, std::string_view>> parts) {
  std::size_t total = 0;
  std::string detail;
  for (const auto &[count, name] : parts) {
    if (count == 0) continue;
    detail += fmt::format("{} {} {}", total == 0 ? ":" : ",", count, name);
    total += count;
  }
  return counted(total, noun) + detail;
}

class TextWriter {
public:
  TextWriter(const Report &report, SourceLines &lines, TextStyle style)
      : report_(report), lines_(lines), style_(style) {}

  std::string write() {
    for (const FileVerdict &file : report_.files) {
      if (file.model.empty()) continue;
      text_ += paint(bold, "model of " + printable(file.path) + ":") + "\n";
      block(file.model, "");
    }
    for (const ReportedFinding &finding : report_.findings) write(finding);
    for (const FileVerdict &file : report_.files) writeShortfall(file);
    for (const KernelVerdict &kernel : report_.kernels) writeDoubt(kernel);
    if (style_.verbose)
      for (const ReportedGap &gap : report_.gaps)
        heading({gap.path}, cyan, "note", "host code not followed: " + gap.message);
    text_ += formatSummary(report_);
    writeNextSteps();
    if (!style_.verbose &&
        (!report_.gaps.empty() || report_.count(KernelStatus::Inconclusive) > 0 ||
         report_.count(KernelStatus::NotAnalysed) > 0))
      text_ += "Add --verbose to see what was not decided, and why.\n";
    return std::move(text_);
  }

  std::string writeFailures() {
    for (const FileVerdict &file : report_.files)
      if (fails(file)) writeShortfall(file);
    for (const KernelVerdict &kernel : report_.kernels) writeDoubt(kernel);
    return std::move(text_);
  }

private:
  bool fails(const FileVerdict &file) const {
    return file.status == FileStatus::Failed || (style_.strict && report_.failsStrictly(file));
  }

  std::string paint(std::string_view colour, std::string_view text) const {
    return style_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", colour, text) : std::string(text);
  }

  void write(const ReportedFinding &finding) {
    const bool isCertain = finding.confidence == Confidence::Certain;
    heading(finding.place, isCertain ? red : magenta, isCertain ? "error" : "warning",
            fmt::format("{} [{}]", finding.message, finding.check));
    excerpt(finding.place);
    const Place *shown = &finding.place;
    for (const Note &note : finding.notes) {
      heading(note.place, cyan, "note", note.message);
      if (note.place != *shown) excerpt(note.place);
      shown = &note.place;
    }
    block(finding.picture, "    ");
    if (finding.fix) write(*finding.fix);
    text_ += '\n';
  }

  void write(const Fix &fix) {
    if (fix.edits.empty()) return;
    const Place &first = fix.edits.front().begin;
    const std::vector<LineChange> own = lineChangesOf(lines_.of(first.path), fix.edits);
    heading({first.path, own.front().line}, fix.isVerified() ? green : cyan,
            fix.isVerified() ? "fix" : "suggestion",
            fix.isVerified()
                ? fix.description
                : fmt::format("{} (not verified: {})", fix.description, fix.objection));
    std::set<std::string> shown;
    for (const Edit &edit : fix.edits) {
      if (!shown.insert(edit.begin.path).second) continue;
      if (edit.begin.path != first.path)
        text_ += paint(bold, printable(edit.begin.path) + ":") + "\n";
      const auto shortened = [](llvm::StringRef line) {
        return printable(line.rtrim("\r\n").take_front(2 * excerptBytes));
      };
      for (auto [line, removed, added] : lineChangesOf(lines_.of(edit.begin.path), fix.edits)) {
        for (const auto &[index, text] : llvm::enumerate(removed))
          text_ += fmt::format("{:>5} {}\n", line + index, paint(red, "- " + shortened(text)));
        for (const std::string &text : added)
          text_ += fmt::format("{:>5} {}\n", removed.empty() ? std::to_string(line++) : "",
                               paint(green, "+ " + shortened(text)));
      }
    }
  }

  void writeNextSteps() {
    if (const auto count = llvm::count_if(report_.findings, [](const ReportedFinding &finding) {
          return finding.fix && finding.fix->isVerified();
        }))
      text_ += fmt::format("--fix applies {}, and --diff prints {}.\n",
                           counted(count, "verified repair"), count == 1 ? "it" : "them");
    for (const auto &[count, cause, action, setting] : nextStepsOf(report_)) {
      text_ += printable(fmt::format("{} not decided because {}: {}.", counted(count, "kernel"),
                                     cause, action)) +
               "\n";
      if (!setting.empty()) text_ += "    in .hetcheck.yml:  " + printable(setting) + "\n";
    }
  }

  void writeShortfall(const FileVerdict &file) {
    if (const std::string text = shortfallOf(file); !text.empty())
      heading({file.path}, fails(file) ? red : magenta, fails(file) ? "error" : "warning", text);
  }

  void writeDoubt(const KernelVerdict &kernel) {
    const bool isUnread = kernel.status == KernelStatus::NotAnalysed;
    const bool isError = style_.strict && report_.failsStrictly(kernel);
    const bool wasProved = report_.lostProofs.contains(&kernel - report_.kernels.data());
    if (isError || (style_.verbose && (isUnread || kernel.status == KernelStatus::Inconclusive)))
      heading(kernel.place, isError ? red : cyan, isError ? "error" : "note",
              fmt::format("kernel {} {}is {}{}{}", report_.labelOf(kernel),
                          wasProved ? "is proved in the baseline, and now " : "",
                          isUnread ? "not analysed" : nameOf(kernel.status),
                          kernel.reason.empty() ? "" : ": ", kernel.reason));
  }

  void heading(const Place &place, std::string_view colour, std::string_view level,
               std::string_view message) {
    std::string where = printable(place.path);
    if (place.line > 0) where += fmt::format(":{}", place.line);
    if (place.line > 0 && place.column > 0) where += fmt::format(":{}", place.column);
    if (!where.empty()) text_ += paint(bold, where + ":") + " ";
    text_ += fmt::format("{} {}\n", paint(colour, fmt::format("{}:", level)),
                         colour == cyan ? printable(message) : paint(bold, printable(message)));
  }

  void excerpt(const Place &place) {
    const std::string_view line = lines_.at(place);
    if (line.empty()) return;
    const std::size_t caret = std::min<std::size_t>(std::max(place.column, 1U) - 1, line.size());
    const std::size_t start =
        line.size() > excerptBytes && caret > excerptBytes / 2 ? caret - excerptBytes / 2 : 0;
    const std::string before =
        (start > 0 ? "..." : "") + printable(line.substr(start, caret - start));
    const std::string after = printable(line.substr(caret, start + excerptBytes - caret)) +
                              (start + excerptBytes < line.size() ? "..." : "");
    const int indent = std::max(llvm::sys::unicode::columnWidthUTF8(before), 0);
    text_ += fmt::format("{:>5} | {}{}\n{:>5} | {:{}}{}\n", place.line, before, after, "", "",
                         indent, paint(green, "^"));
  }

  void block(llvm::StringRef text, std::string_view indent) {
    if (text.empty()) return;
    for (const llvm::StringRef line : llvm::split(text.rtrim('\n'), '\n'))
      text_ += fmt::format("{}{}\n", indent, printable(line));
  }

  const Report &report_;
  SourceLines &lines_;
  TextStyle style_;
  std::string text_;
};

} // namespace

std::string formatText(const Report &report, SourceLines &lines, TextStyle style) {
  return TextWriter(report, lines, style).write();
}

std::string formatFailures(const Report &report, bool isStrict) {
  SourceLines none([](const std::string &) { return ""; });
  return TextWriter(report, none, {.strict = isStrict}).writeFailures();
}

std::string formatSummary(const Report &report) {
  std::string hidden;
  if (report.fixed > 0) hidden += fmt::format(", {} fixed", report.fixed);
  if (report.suppressed > 0) hidden += fmt::format(", {} suppressed", report.suppressed);
  if (report.baselined > 0) hidden += fmt::format(", {} in the baseline", report.baselined);
  std::string text = fmt::format(
      "{}{}. {}. {}.",
      report.findings.empty() ? "No findings" : counted(report.findings.size(), "finding"), hidden,
      tally("file", {{report.count(FileStatus::Checked), "checked"},
                     {report.count(FileStatus::Partial), "partial"},
                     {report.count(FileStatus::Failed), "failed"},
                     {report.count(FileStatus::Skipped), "skipped"}}),
      tally("kernel", {{report.count(KernelStatus::Proved), "proved"},
                       {report.count(KernelStatus::Faulty), "faulty"},
                       {report.count(KernelStatus::Inconclusive), "inconclusive"},
                       {report.count(KernelStatus::NotAnalysed), "not analysed"}}));
  if (!report.gaps.empty())
    text += fmt::format(" {} in host code.", counted(report.gaps.size(), "gap"));
  return text + "\n";
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, llvm::getNumBytesForUTF8(text.front()));
    const bool isPrintable = llvm::sys::unicode::columnWidthUTF8(character) >= 0;
    result += isPrintable ? character : text.front() == '\t' ? "    " : "\uFFFD";
    text.remove_prefix(isPrintable ? character.size() : 1);
  }
  return result;
}

} // namespace hetcheck
