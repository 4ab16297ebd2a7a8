#include "Launch/Output.h"

#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

namespace hetcheck::runtime {
namespace {

bool writeAll(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(written);
  }
  return true;
}

/// The length of the well-formed sequence of several bytes that starts the text, or 0.
std::size_t utf8Length(std::string_view text) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  const unsigned lead = byte(0);
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  for (std::size_t at = 1; at < length; ++at)
    if ((byte(at) & 0xC0) != 0x80) return 0;
  const bool isOverlong = (lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xF0 && byte(1) < 0x90);
  const bool isNoScalar = (lead == 0xED && byte(1) > 0x9F) || (lead == 0xF4 && byte(1) > 0x8F);
  return isOverlong || isNoScalar ? 0 : length;
}

} // namespace

void printToStderr(std::string_view text) { writeAll(STDERR_FILENO, text); }

bool appendToFile(const std::string &path, std::string_view text) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (descriptor < 0) return false;
  const bool isWritten = writeAll(descriptor, text);
  close(descriptor);
  return isWritten;
}

std::string jsonString(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string json = "\"";
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text.front());
    const std::size_t length = byte < 0x80 ? 1 : utf8Length(text);
    if (length == 0)
      json += "\\ufffd";
    else if (byte < 0x20)
      json += std::string("\\u00") + digits[byte / 16] + digits[byte % 16];
    else if (byte == '"' || byte == '\\')
      json += {'\\', text.front()};
    else
      json += text.substr(0, length);
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return json + '"';
}

} // namespace hetcheck::runtime
