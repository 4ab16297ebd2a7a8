// Source text as tokens, without preprocessing.
#pragma once

#include "hetcheck/Frontend/Scan.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hetcheck {

struct RawToken {
  /// Points into the text given.
  std::string_view text;
  bool isWord = false;
  bool startsLine = false;
};

using Tokens = std::span<const RawToken>;

/// Leaves comments out.
std::vector<RawToken> tokenize(const std::string &text);

/// As `scanSource`.
SourceScan scanTokens(Tokens tokens);

} // namespace hetcheck
