// Text files that the build compiles into the program.
#pragma once

#include <span>
#include <string_view>

namespace hetcheck {

struct EmbeddedFile {
  std::string_view name;
  /// Followed by a null byte.
  std::string_view text;
};

/// The folders `builtin` and `prelude` of lib/Frontend.
std::span<const EmbeddedFile> embeddedHeaders();
/// The pages of docs that `explain` shows.
std::span<const EmbeddedFile> embeddedPages();

/// Where Clang sees `embeddedHeaders`. No such folder is on the disk.
inline constexpr std::string_view embeddedRoot = "/<hetcheck>";
/// The two parts of a command's preamble.
inline constexpr std::string_view commonPreambleFile = "/<hetcheck>/common.h";
inline constexpr std::string_view ownPreambleFile = "/<hetcheck>/own.h";

} // namespace hetcheck
