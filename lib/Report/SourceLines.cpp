#include "hetcheck/Report/SourceLines.h"

namespace hetcheck {

const std::vector<std::string> &SourceLines::of(const std::string &path) {
  const auto [file, isNew] = files_.try_emplace(path);
  if (!isNew) return file->second;
  const std::string text = reader_(path);
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    file->second.push_back(text.substr(start, end - start));
    start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return file->second;
}

std::string_view SourceLines::at(const Place &place) {
  const std::vector<std::string> &lines = of(place.path);
  return place.line == 0 || place.line > lines.size() ? std::string_view() : lines[place.line - 1];
}

} // namespace hetcheck
