// Turns a file's bytes into text. Sources, configurations and databases all come through here.
#pragma once

#include <llvm/Support/Error.h>
#include <llvm/Support/JSON.h>

#include <cstdint>
#include <string>

namespace hetcheck {

/// Several times the largest amalgamated C sources.
inline constexpr std::uint64_t sourceSizeLimit = std::uint64_t{32} << 20;

/// Reads a regular file, converting UTF-16 and dropping a byte order mark.
/// Fails, with a reason that does not repeat the path, on one that is binary or too large.
llvm::Expected<std::string> readText(const std::string &path,
                                     std::uint64_t sizeLimit = sourceSizeLimit);

/// Empty if the file cannot be read.
std::string textOrNothing(const std::string &path);

/// The bytes for a new text of a file, with the encoding and the padding that it has now.
llvm::Expected<std::string> encodeFor(const std::string &path, llvm::StringRef text);

/// As readText, but an error starts with the path.
llvm::Expected<llvm::json::Value> readJson(const std::string &path);

} // namespace hetcheck
