#include "hetcheck/Repair/Draft.h"

#include "hetcheck/Frontend/SourceText.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {

/// The offsets are those of `edited`. All changes that the range touches become one.
void Draft::File::replace(std::size_t begin, std::size_t end, const std::string &text) {
  std::size_t shift = 0;
  auto first = changes.begin();
  for (; first != changes.end() && first->begin + shift + first->text.size() < begin; ++first)
    shift += first->text.size() - (first->end - first->begin);
  const std::size_t from = first == changes.end() ? begin : std::min(begin, first->begin + shift);
  Change merged{from - shift};
  std::size_t to = end;
  auto last = first;
  for (; last != changes.end() && last->begin + shift <= end; ++last) {
    to = std::max(to, last->begin + shift + last->text.size());
    shift += last->text.size() - (last->end - last->begin);
  }
  merged.end = to - shift;
  merged.text = edited.all().slice(from, begin).str() + text + edited.all().slice(end, to).str();
  changes.insert(changes.erase(first, last), std::move(merged));
  render();
}

void Draft::File::render() {
  std::string text;
  std::size_t at = 0;
  for (const Change &change : changes)
    text.append(original.all().slice(std::exchange(at, change.end), change.begin))
        .append(change.text);
  edited = {original.path(), text.append(original.all().substr(at))};
}

bool Draft::apply(std::span<const Edit> edits) {
  std::map<std::string, File> files = files_;
  std::vector<Edit> sorted(edits.begin(), edits.end());
  std::ranges::sort(sorted);
  // From the last to the first, so that the places of those to come stay right.
  for (const Edit &edit : llvm::reverse(sorted)) {
    const std::string &path = edit.begin.path;
    if (!files.contains(path)) {
      const FileText text(path, textOrNothing(path));
      files.emplace(path, File{text, text, {}});
    }
    File &file = files.at(path);
    const std::size_t begin = file.edited.offsetOf(edit.begin);
    const std::size_t end = file.edited.offsetOf(edit.end);
    if (begin > end || end > file.edited.all().size() || file.original.all().empty()) return false;
    file.replace(begin, end, edit.text);
  }
  files_ = std::move(files);
  return true;
}

bool Draft::merge(const Draft &other) {
  if (llvm::any_of(other.files_, [&](const auto &file) { return files_.contains(file.first); }))
    return false;
  files_.insert(other.files_.begin(), other.files_.end());
  return true;
}

std::map<std::string, std::string> Draft::texts() const {
  std::map<std::string, std::string> texts;
  for (const auto &[path, file] : files_) texts[path] = file.edited.all();
  return texts;
}

std::vector<Edit> Draft::edits() const {
  std::vector<Edit> edits;
  for (const File &file : llvm::make_second_range(files_))
    for (const auto &[begin, end, text] : file.changes)
      edits.push_back({file.original.placeAt(begin), file.original.placeAt(end), text});
  return edits;
}

Place Draft::originOf(const Place &place) const {
  const auto found = files_.find(place.path);
  if (found == files_.end() || place.line == 0) return place;
  const File &file = found->second;
  std::size_t offset = file.edited.offsetOf(place);
  std::size_t shift = 0;
  for (const auto &[begin, end, text] : file.changes) {
    if (offset < begin + shift) break;
    if (offset < begin + shift + text.size()) return file.original.placeAt(begin);
    shift += text.size() - (end - begin);
  }
  return file.original.placeAt(offset - shift);
}

std::set<Place> Draft::linesFrom(const std::set<Place> &origins) const {
  std::set<Place> lines = origins;
  for (const auto &[path, file] : files_) {
    std::erase_if(lines, [&](const Place &line) { return line.path == path; });
    for (unsigned line = 1; line <= file.edited.lineCount(); ++line)
      if (origins.contains({path, originOf({path, line, 1}).line})) lines.insert({path, line});
  }
  return lines;
}

} // namespace hetcheck
