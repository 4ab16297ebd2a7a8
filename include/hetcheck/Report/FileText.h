// Converts between places in a file and offsets in its text.
#pragma once

#include "hetcheck/Model/Finding.h"

#include <llvm/ADT/StringRef.h>

namespace hetcheck {

/// Lines end as Clang has them: in LF, CRLF or CR.
class FileText {
public:
  FileText(std::string path, std::string text);

  const std::string &path() const { return path_; }
  llvm::StringRef all() const { return text_; }
  unsigned lineCount() const { return static_cast<unsigned>(starts_.size()); }
  /// These count lines from 1. A line's end is where its line break starts.
  std::size_t startOf(unsigned line) const;
  std::size_t endOf(unsigned line) const;
  llvm::StringRef line(unsigned line) const { return all().slice(startOf(line), endOf(line)); }
  unsigned lineAt(std::size_t offset) const;
  std::size_t offsetOf(const Place &place) const;
  Place placeAt(std::size_t offset) const;
  /// The one that is in use around that offset.
  llvm::StringRef lineBreakAt(std::size_t offset) const;

private:
  std::string path_, text_;
  std::vector<std::size_t> starts_;
};

} // namespace hetcheck
