// The lines of the files that findings point into.
#pragma once

#include "hetcheck/Report/FileText.h"

#include <functional>
#include <map>
#include <string_view>

namespace hetcheck {

class SourceLines {
public:
  /// Gives a file's text, or nothing if it cannot be read.
  using Reader = std::function<std::string(const std::string &path)>;

  explicit SourceLines(Reader reader) : reader_(std::move(reader)) {}

  const FileText &of(const std::string &path);
  /// Empty if there is no such line.
  std::string_view at(const Place &place);

private:
  Reader reader_;
  std::map<std::string, FileText> files_;
};

} // namespace hetcheck
