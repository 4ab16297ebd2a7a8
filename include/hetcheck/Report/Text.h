// A report for people, in the manner of a compiler.
#pragma once

#include "hetcheck/Report/Report.h"
#include "hetcheck/Report/SourceLines.h"

namespace hetcheck {

struct TextStyle {
  bool colour = false;
  /// Also lists each kernel that is neither proved nor faulty, with the reason.
  bool verbose = false;
  /// Partial files and kernels that were not analysed are errors.
  bool strict = false;
};

std::string formatText(const Report &report, SourceLines &lines, TextStyle style);

/// A line for each file or kernel that fails the run.
std::string formatFailures(const Report &report, bool isStrict);

/// The closing lines of the text format.
std::string formatSummary(const Report &report);

/// Safe to show on a terminal: control characters and broken UTF-8 are replaced.
std::string printable(std::string_view text);

} // namespace hetcheck
