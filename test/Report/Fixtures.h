// A finding and a source for the tests of reports.
#pragma once

#include "hetcheck/Report/Report.h"
#include "hetcheck/Report/SourceLines.h"

namespace hetcheck {

/// Every path has this text.
inline SourceLines linesOf(const std::string &text) {
  return SourceLines([text](const std::string &) { return text; });
}

inline ReportedFinding race(unsigned line, unsigned otherLine, const std::string &path = "a.cu") {
  return {{"read-write-race",
           Confidence::Certain,
           {path, line, 3},
           "a race",
           {{{path, otherLine, 1}, "written here", true}}},
          "f00d"};
}

} // namespace hetcheck
