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

class Suppressions {
public:
  /// Where the string literals of a text begin and end, in order.
  using Strings = std::vector<std::pair<std::size_t, std::size_t>>;
  using StringFinder = std::function<Strings(const std::string &text)>;

  Suppressions(SourceLines &lines, StringFinder findStrings)
      : lines_(lines), findStrings_(std::move(findStrings)) {}

  /// Whether a comment covers the finding or its counterpart. Marks all that do as used.
  bool silences(const Finding &finding);
  /// A finding for each comment that names one of `checks` and has silenced nothing.
  /// Bare comments and globs may be meant for another tool, and are left alone.
  std::vector<Finding> unusedIn(const std::string &path, const CheckSet &checks);

private:
  std::vector<Suppression> &of(const std::string &path);
  bool covers(const Place &place, const std::string &check);

  bool isInString(const Place &place);

  SourceLines &lines_;
  StringFinder findStrings_;
  std::map<std::string, std::vector<Suppression>> files_;
  std::map<std::string, Strings> strings_;
};

} // namespace hetcheck
