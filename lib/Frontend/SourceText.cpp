#include "hetcheck/Frontend/SourceText.h"

#include <fmt/format.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

namespace hetcheck {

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
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  // Some editors pad a file's end with null bytes, which compilers pass over.
  text.erase(text.find_last_not_of('\0') + 1);
  if (text.find('\0') != std::string::npos)
    return llvm::createStringError("a binary file, or UTF-16 with no byte order mark");
  return text;
}

} // namespace hetcheck
