// The words of an OpenMP or OpenACC directive, as they are written.
#pragma once

#include "Editor.h"

namespace hetcheck::repair {

/// One word, with the list in parentheses that may follow it: `map(to : a[:n], b)`.
struct Clause {
  Passage whole, name;
  /// The last word before the colon, if there is one: `to`.
  Passage modifier;
  std::vector<Passage> items;
};

struct Pragma {
  /// The first is `omp` or `acc`.
  std::vector<Clause> clauses;

  /// Nothing unless a directive of either kind starts on that line.
  static std::optional<Pragma> on(const FileText &file, unsigned line);
  static std::optional<Pragma> of(const Spot &statement);
  /// Null if it has no such word.
  const Clause *find(llvm::StringRef name) const;
};

/// The directives that a spot lies in, from the inside out.
std::vector<Pragma> pragmasAround(const Spot &spot);
/// With the blanks and the comma before it.
void removeFromList(Editor &editor, const Passage &word);

} // namespace hetcheck::repair
