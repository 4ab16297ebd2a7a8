// Edits to files that are held in memory, one repair on top of another.
#pragma once

#include "hetcheck/Report/FileText.h"

#include <map>
#include <span>

namespace hetcheck {

class Draft {
public:
  /// `edits` are for the texts as they stand in this draft. False, and nothing changes, if one lies
  /// outside its file.
  bool apply(std::span<const Edit> edits);
  /// Takes over the files of another draft. False, and nothing changes, if both edit one.
  bool merge(const Draft &other);

  bool empty() const { return files_.empty(); }
  /// By path.
  std::map<std::string, std::string> texts() const;
  const FileText &originalOf(const std::string &path) const { return files_.at(path).original; }
  /// All in one step from the originals, in order.
  std::vector<Edit> edits() const;
  /// Where a place of the edited text was; for new text, where that begins.
  Place originOf(const Place &place) const;
  /// The lines of the edited texts that come from these. Neither have columns.
  std::set<Place> linesFrom(const std::set<Place> &origins) const;

private:
  struct Change {
    /// In the original.
    std::size_t begin = 0, end = 0;
    std::string text;
  };
  struct File {
    FileText original, edited;
    std::vector<Change> changes;

    void replace(std::size_t begin, std::size_t end, const std::string &text);
    void render();
  };

  std::map<std::string, File> files_;
};

} // namespace hetcheck
