// What a parse learnt from the disk. While all of it holds, the parse would end the same way.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace hetcheck {

/// What was found at a path: one of these, or else the hash of the text that was read.
enum class Stamp : std::uint64_t { Absent, Folder, UnreadFile, UnreadableFile };

/// By path. Failed look-ups count: a header that appears later can change the parse.
using Inputs = std::map<std::string, Stamp>;

/// The first reading counts, so a file that changes during the parse is out of date afterwards.
inline void addInput(Inputs &inputs, const std::string &path, Stamp stamp) {
  Stamp &known = inputs.try_emplace(path, stamp).first->second;
  if (known == Stamp::UnreadFile) known = stamp;
}

Stamp stampOfText(std::string_view text);
inline bool wasOpened(Stamp stamp) { return stamp > Stamp::UnreadFile; }

/// A text without its comments and empty lines.
struct Code {
  /// Of the tokens and their columns.
  Stamp stamp{};
  /// The lines that a token starts in, in order.
  std::vector<unsigned> lines;
};
Code codeOf(const std::string &text);

/// The stamp that a path has now, for a parse that opens it or only looks for it.
Stamp currentStamp(const std::string &path, bool opens);

} // namespace hetcheck
