#include "hetcheck/Report/Suppressions.h"

#include "hetcheck/Report/Report.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/GlobPattern.h>

namespace hetcheck {
namespace {

using llvm::StringRef;

// In two pieces, or clang-tidy would act on it here.
constexpr StringRef marker = "NO"
                             "LINT";

bool isWordByte(char byte) { return llvm::isAlnum(byte) || byte == '_'; }

/// `text` follows the marker's word. No list means every check; an unclosed one means none.
std::vector<std::string> patternsAfter(StringRef text) {
  // A space before the list must not turn it into a reason, and so silence everything.
  if (!text.ltrim().starts_with("(")) return {"*"};
  if (!text.contains(')')) return {};
  llvm::SmallVector<StringRef> items;
  llvm::SplitString(text.ltrim().drop_front().split(')').first, items, ", \t");
  return {items.begin(), items.end()};
}

class Finder {
public:
  void visit(StringRef text, unsigned line) {
    for (std::size_t at = text.find(marker); at != StringRef::npos;
         at = text.find(marker, at + 1)) {
      if (at > 0 && isWordByte(text[at - 1])) continue;
      const StringRef rest = text.substr(at + marker.size(), longestComment);
      const StringRef kind = rest.take_while(isWordByte);
      for (std::string &pattern : patternsAfter(rest.drop_front(kind.size())))
        add(kind, {std::move(pattern), line, static_cast<unsigned>(at + 1)});
    }
  }

  std::vector<Suppression> found;

private:
  static constexpr std::size_t longestComment = 1024;

  void add(StringRef kind, Suppression suppression) {
    if (kind == "END") {
      std::vector<std::size_t> &open = blocks_[suppression.pattern];
      if (open.empty()) return;
      found[open.back()].first = found[open.back()].line;
      found[open.back()].last = suppression.line;
      return open.pop_back();
    }
    if (kind == "BEGIN")
      blocks_[suppression.pattern].push_back(found.size());
    else if (kind.empty() || kind == "NEXTLINE")
      suppression.first = suppression.last = suppression.line + (kind.empty() ? 0 : 1);
    else
      return;
    found.push_back(std::move(suppression));
  }

  std::map<std::string, std::vector<std::size_t>> blocks_;
};

bool matches(const std::string &pattern, const std::string &check) {
  const auto glob = llvm::expectedToOptional(llvm::GlobPattern::create(pattern));
  return glob && glob->match(check);
}

} // namespace

std::vector<Suppression> &Suppressions::of(const std::string &path) {
  const auto [known, isNew] = files_.try_emplace(path);
  if (!isNew) return known->second;
  const FileText &file = lines_.of(path);
  Finder finder;
  for (unsigned line = 1; line <= file.lineCount(); ++line) finder.visit(file.line(line), line);
  return known->second = std::move(finder.found);
}

bool Suppressions::isInString(const Place &place) {
  const FileText &file = lines_.of(place.path);
  const auto [known, isNew] = strings_.try_emplace(place.path);
  if (isNew) known->second = findStrings_(file.all().str());
  const std::size_t offset = file.offsetOf(place);
  const auto next =
      llvm::partition_point(known->second, [&](auto &each) { return each.second <= offset; });
  return next != known->second.end() && next->first < offset;
}

// In a string it is a comment only to a kernel that is written as a string.
bool Suppressions::covers(const Place &place, const std::string &check) {
  bool isCovered = false;
  for (Suppression &suppression : of(place.path))
    if (place.line > 0 && suppression.first <= place.line && place.line <= suppression.last &&
        matches(suppression.pattern, check) &&
        (!isInString({place.path, suppression.line, suppression.column}) || isInString(place)))
      isCovered = suppression.isUsed = true;
  return isCovered;
}

bool Suppressions::silences(const Finding &finding) {
  bool isSilenced = covers(finding.place, finding.check);
  for (const Note &note : finding.notes)
    if (note.isCounterpart) isSilenced |= covers(note.place, finding.check);
  return isSilenced;
}

std::vector<Finding> Suppressions::unusedIn(const std::string &path, const CheckSet &checks) {
  std::vector<Finding> findings;
  for (const Suppression &suppression : of(path)) {
    const Place place{path, suppression.line, suppression.column};
    if (suppression.isUsed || !checks.contains(suppression.pattern) || isInString(place)) continue;
    const std::string message =
        suppression.last == 0
            ? fmt::format("no {}END({}) closes this block", marker.str(), suppression.pattern)
            : fmt::format("no {} finding is suppressed here", suppression.pattern);
    if (!findings.empty() && findings.back().place == place)
      findings.back().message += "; " + message;
    else
      findings.push_back({std::string(unusedSuppression), Confidence::Certain, place, message});
  }
  return findings;
}

} // namespace hetcheck
