#include "hetcheck/Report/SourceLines.h"

namespace hetcheck {

const FileText &SourceLines::of(const std::string &path) {
  const auto known = files_.find(path);
  return (known != files_.end() ? known : files_.try_emplace(path, path, reader_(path)).first)
      ->second;
}

std::string_view SourceLines::at(const Place &place) { return of(place.path).line(place.line); }

} // namespace hetcheck
