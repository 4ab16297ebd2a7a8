// Writes past the program's stdio buffers, each piece in one system call, so that the lines of
// several threads and processes do not mix.
#pragma once

#include <string>
#include <string_view>

namespace hetcheck::runtime {

void printToStderr(std::string_view text);

/// Opens the file for this write alone: the program may close or reuse any descriptor.
/// Sets errno if it fails.
bool appendToFile(const std::string &path, std::string_view text);

/// A JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string jsonString(std::string_view text);

} // namespace hetcheck::runtime
