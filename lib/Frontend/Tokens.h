// Source text as tokens, without preprocessing.
#pragma once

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

/// Leaves comments out.
std::vector<RawToken> tokenize(const std::string &text);

} // namespace hetcheck
