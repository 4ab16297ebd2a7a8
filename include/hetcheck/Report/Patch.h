// Edits as changes of whole lines.
#pragma once

#include "hetcheck/Report/FileText.h"

#include <span>

namespace hetcheck {

struct LineChange {
  /// The first that is removed, or the one that the new lines go before.
  unsigned line = 0;
  /// With their line breaks.
  std::vector<std::string> removed, added;
};

/// Those of `edits` that lie in `file`. They must be in order.
std::vector<LineChange> lineChangesOf(const FileText &file, std::span<const Edit> edits);

/// A unified diff, for `git apply` or `patch -p1`. `mark` is what the file has before its text.
std::string formatPatch(const FileText &file, std::span<const Edit> edits, const std::string &name,
                        const std::string &mark);

} // namespace hetcheck
