// Checks a file through its callers outside the selection, as far as a limit on work allows. A hook
// on a small program thus covers all of it, and one on a large library only the nearest.
#pragma once

#include "CheckFile.h"
#include "Selection.h"

namespace hetcheck {

class CallerRounds {
public:
  explicit CallerRounds(const Selection &selection);

  /// The callers to check next, given the results so far. Each round has twice as many of a file's
  /// callers behind it as the one before, whatever the number of workers.
  std::vector<const Plan *> next(std::span<const FileResult> results);
  /// The files with callers that no round had.
  std::vector<ReportedGap> gaps() const;

private:
  const Selection &selection_;
  /// For each file. A `main` is there once for each of its programs.
  std::map<std::string_view, std::vector<const Plan *>> callers_;
  std::set<const Plan *> taken_;
  std::size_t reach_ = 1;
};

} // namespace hetcheck
