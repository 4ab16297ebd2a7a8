#include "hetcheck/Frontend/SourceText.h"

#include <fmt/format.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

namespace hetcheck {
namespace {

constexpr std::uint64_t jsonSizeLimit = std::uint64_t{1} << 30;
constexpr llvm::StringRef Utf8Mark = "\xEF\xBB\xBF";
constexpr int nestingLimit = 200;

/// LLVM's parser recurses without a limit of its own.
bool nestsTooDeeply(std::string_view json) {
  int depth = 0;
  bool inString = false;
  for (std::size_t i = 0; i < json.size() && depth <= nestingLimit; ++i) {
    const char byte = json[i];
    if (byte == '"') inString = !inString;
    if (inString)
      i += byte == '\\';
    else
      depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
  }
  return depth > nestingLimit;
}

} // namespace

llvm::Expected<std::string> readText(const std::string &path, std::uint64_t sizeLimit) {
  llvm::sys::fs::file_status status;
  if (auto error = llvm::sys::fs::status(path, status)) return llvm::errorCodeToError(error);
  if (!llvm::sys::fs::is_regular_file(status)) return llvm::createStringError("not a regular file");
  if (status.getSize() > sizeLimit)
    return llvm::createStringError(fmt::format("over the size limit of {} MiB", sizeLimit >> 20));
  auto buffer = llvm::MemoryBuffer::getFile(path, false, false, /*IsVolatile=*/true);
  if (!buffer) return llvm::errorCodeToError(buffer.getError());

  const llvm::StringRef bytes = (*buffer)->getBuffer();
  const llvm::ArrayRef<char> array(bytes.data(), bytes.size());
  std::string text;
  if (!llvm::hasUTF16ByteOrderMark(array))
    text = bytes;
  else if (!llvm::convertUTF16ToUTF8String(array, text))
    return llvm::createStringError("not valid UTF-16");
  if (text.starts_with(Utf8Mark)) text.erase(0, Utf8Mark.size());
  // Some editors pad a file's end with null bytes, which compilers pass over.
  text.erase(text.find_last_not_of('\0') + 1);
  if (text.find('\0') != std::string::npos)
    return llvm::createStringError("a binary file, or UTF-16 with no byte order mark");
  return text;
}

std::string textOrNothing(const std::string &path) {
  return llvm::expectedToOptional(readText(path)).value_or("");
}

llvm::Expected<std::string> encodeFor(const std::string &path, llvm::StringRef text) {
  auto buffer = llvm::MemoryBuffer::getFile(path, false, false, /*IsVolatile=*/true);
  if (!buffer) return llvm::errorCodeToError(buffer.getError());
  const llvm::StringRef old = (*buffer)->getBuffer();
  const std::size_t padding = old.size() - old.rtrim('\0').size();
  if (!llvm::hasUTF16ByteOrderMark({old.data(), old.size()}))
    return (old.starts_with(Utf8Mark) ? Utf8Mark.str() : "") + text.str() +
           std::string(padding, '\0');
  llvm::SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(text, units);
  units.append(padding / 2, 0);
  const int firstShift = old.starts_with("\xFE") ? 8 : 0;
  std::string bytes = old.take_front(2).str();
  for (const llvm::UTF16 unit : units)
    bytes += {static_cast<char>(unit >> firstShift), static_cast<char>(unit >> (8 - firstShift))};
  return bytes;
}

llvm::Expected<llvm::json::Value> readJson(const std::string &path) {
  const auto fail = [&](const std::string &reason) {
    return llvm::createStringError(fmt::format("{}: {}", path, reason));
  };
  auto text = readText(path, jsonSizeLimit);
  if (!text) return fail(llvm::toString(text.takeError()));
  if (nestsTooDeeply(*text))
    return fail(fmt::format("nested deeper than the limit of {}", nestingLimit));
  auto value = llvm::json::parse(llvm::json::isUTF8(*text) ? *text : llvm::json::fixUTF8(*text));
  if (!value) return fail("not valid JSON: " + llvm::toString(value.takeError()));
  return value;
}

} // namespace hetcheck
