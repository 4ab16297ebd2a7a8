// Collects the edits of one repair, in the layout of the code around them.
#pragma once

#include "Spot.h"

namespace hetcheck::repair {

/// One edit that cannot be made, as in a macro's body, fails all.
class Editor {
public:
  /// `text` may have line feeds. Texts for one position follow each other in the order of the
  /// calls.
  Editor &replace(const Passage &passage, llvm::StringRef text);
  Editor &exchange(const Passage &one, const Passage &other);
  /// Each is a statement or a directive. They get braces where just one statement may stand.
  Editor &insert(const Slot &slot, const std::vector<std::string> &lines);
  Editor &surround(const Spot &statement, const std::vector<std::string> &before,
                   const std::vector<std::string> &after);
  /// Puts lines before a statement of a block, with the indent of something further out.
  Editor &interrupt(const Spot &statement, const std::vector<std::string> &lines,
                    const std::string &indent);
  /// Puts a directive over the statement that it is for.
  Editor &attach(const Spot &statement, const std::string &directive);
  /// With its line, if nothing else is on that. The statement must lie in a block.
  Editor &remove(const Spot &statement);
  Editor &require(bool holds);

  /// Empty if it has failed.
  std::vector<Edit> edits() const;

private:
  void putBefore(const Spot &statement, const Passage &passage, const std::string &line,
                 const std::string &indent);
  void putAfter(const Spot &statement, const Passage &passage, const std::string &line,
                const std::string &indent);

  std::vector<std::pair<Passage, std::string>> edits_;
  bool hasFailed_ = false;
};

/// The blanks that the line of that passage starts with.
std::string indentOf(const Passage &passage);
/// Whether a `#if` or one of its kin lies in it, so that another build may read it differently.
bool hasConditional(const Passage &passage);

} // namespace hetcheck::repair
