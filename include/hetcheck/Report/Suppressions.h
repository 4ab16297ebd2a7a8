// Comments that silence findings, written as for clang-tidy: see docs/configuration.md.
#pragma once

#include "hetcheck/Report/CheckNames.h"
#include "hetcheck/Report/SourceLines.h"

namespace hetcheck {

inline constexpr std::string_view unusedSuppression = "unused-suppression";

/// One name of one comment.
struct Suppression {
  /// A check's name or a glob.
  std::string pattern;
  unsigned line = 0;
  unsigned column = 0;
  /// The lines that it covers: none for a block that is never closed.
  unsigned first = 0;
  unsigned last = 0;
  bool isUsed = false;
};

std::vector<Suppression> findSuppressions(const std::vector<std::string> &lines);

class Suppressions {
public:
  explicit Suppressions(SourceLines &lines) : lines_(lines) {}

  /// Whether a comment covers the finding or its counterpart. Marks all that do as used.
  bool silences(const Finding &finding);
  /// A finding for each comment that names one of `checks` and has silenced nothing.
  /// Bare comments and globs may be meant for another tool, and are left alone.
  std::vector<Finding> unusedIn(const std::string &path, const CheckSet &checks);

private:
  std::vector<Suppression> &of(const std::string &path);
  bool covers(const Place &place, const std::string &check);

  SourceLines &lines_;
  std::map<std::string, std::vector<Suppression>> files_;
};

} // namespace hetcheck
