// SARIF 2.1.0, with what GitHub code scanning requires of it.
#pragma once

#include "hetcheck/Report/Report.h"
#include "hetcheck/Report/SourceLines.h"

#include <span>

namespace hetcheck {

struct CheckPage {
  std::string name;
  /// One sentence.
  std::string summary;
  /// The whole page, in Markdown.
  std::string text;
};

std::string formatSarif(const Report &report, SourceLines &lines, std::span<const CheckPage> pages,
                        std::string_view version);

} // namespace hetcheck
