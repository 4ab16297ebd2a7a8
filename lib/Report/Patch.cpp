#include "hetcheck/Report/Patch.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

constexpr unsigned Context = 3;

std::vector<std::string> linesOf(const FileText &file) {
  std::vector<std::string> lines;
  for (unsigned line = 1; file.startOf(line) < file.all().size(); ++line)
    lines.push_back(file.all().slice(file.startOf(line), file.startOf(line + 1)).str());
  return lines;
}

LineChange changeOf(const FileText &file, std::span<const Edit> edits) {
  std::size_t at = file.startOf(edits.front().begin.line);
  const std::size_t end = file.startOf(edits.back().end.line + 1);
  LineChange change{edits.front().begin.line, linesOf({"", file.all().slice(at, end).str()})};
  std::string text;
  for (const Edit &edit : edits)
    text.append(
            file.all().slice(std::exchange(at, file.offsetOf(edit.end)), file.offsetOf(edit.begin)))
        .append(edit.text);
  change.added = linesOf({"", text.append(file.all().slice(at, end))});
  auto &[line, removed, added] = change;
  const auto [firstRemoved, firstAdded] = std::ranges::mismatch(removed, added);
  line += firstRemoved - removed.begin();
  removed.erase(removed.begin(), firstRemoved);
  added.erase(added.begin(), firstAdded);
  for (; !removed.empty() && !added.empty() && removed.back() == added.back(); added.pop_back())
    removed.pop_back();
  return change;
}

} // namespace

std::vector<LineChange> lineChangesOf(const FileText &file, std::span<const Edit> edits) {
  std::vector<LineChange> changes;
  while (!edits.empty()) {
    std::size_t count = 1;
    while (count < edits.size() && edits[count].begin.path == edits[0].begin.path &&
           edits[count].begin.line <= edits[count - 1].end.line)
      ++count;
    if (edits[0].begin.path == file.path()) changes.push_back(changeOf(file, edits.first(count)));
    edits = edits.subspan(count);
  }
  return changes;
}

std::string formatPatch(const FileText &file, std::span<const Edit> edits, const std::string &name,
                        const std::string &mark) {
  const std::vector<std::string> lines = linesOf(file);
  const std::vector<LineChange> changes = lineChangesOf(file, edits);
  // A tab ends a name that has spaces.
  std::string patch = fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", name,
                                  name.find(' ') == std::string::npos ? "" : "\t");
  std::size_t shift = 0;
  for (auto change = changes.begin(); change != changes.end();) {
    const std::size_t first = change->line - std::min(change->line - 1, Context);
    std::size_t line = first;
    std::size_t count = 0;
    std::string hunk;
    const auto add = [&](char sign, const std::string &text) {
      const bool isFirst = sign == '+' ? first == 1 && count == 0 : line == 1;
      hunk += sign + (isFirst ? mark : "") + text +
              (text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
      line += sign != '+';
      count += sign != '-';
    };
    do {
      while (line < change->line) add(' ', lines[line - 1]);
      for (const std::string &text : change->removed) add('-', text);
      for (const std::string &text : change->added) add('+', text);
      ++change;
    } while (change != changes.end() && change->line <= line + std::size_t{2} * Context);
    const std::size_t end = std::min(line + Context, lines.size() + 1);
    while (line < end) add(' ', lines[line - 1]);
    patch +=
        fmt::format("@@ -{},{} +{},{} @@\n{}", first, line - first, first + shift, count, hunk);
    shift += count - (line - first);
  }
  return patch;
}

} // namespace hetcheck
