#include "FileSystem.h"

#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <llvm/Support/MemoryBuffer.h>

namespace hetcheck {
namespace {

namespace vfs = llvm::vfs;

class TextFile final : public vfs::File {
public:
  TextFile(const vfs::Status &status, std::string text)
      : status_(vfs::Status::copyWithNewSize(status, text.size())), text_(std::move(text)) {}

  llvm::ErrorOr<vfs::Status> status() override { return status_; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine &name, int64_t,
                                                               bool, bool) override {
    return llvm::MemoryBuffer::getMemBufferCopy(text_, name);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status status_;
  std::string text_;
};

class DecodingFileSystem final : public vfs::ProxyFileSystem {
public:
  explicit DecodingFileSystem(std::vector<std::string> hiddenFolders)
      : ProxyFileSystem(vfs::getRealFileSystem()), hiddenFolders_(std::move(hiddenFolders)) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine &path) override {
    if (isHidden(path.str())) return std::make_error_code(std::errc::no_such_file_or_directory);
    return ProxyFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine &name) override {
    const std::string path = name.str();
    const auto found = status(path);
    if (!found) return found.getError();
    if (found->isDirectory()) return std::make_error_code(std::errc::is_a_directory);
    auto text = llvm::expectedToOptional(readText(path));
    if (!text)
      return std::make_error_code(found->getSize() > sourceSizeLimit
                                      ? std::errc::file_too_large
                                      : std::errc::illegal_byte_sequence);
    return std::make_unique<TextFile>(*found, std::move(*text));
  }

private:
  bool isHidden(const std::string &path) const {
    return llvm::any_of(hiddenFolders_, [&](auto &folder) { return isWithin(path, folder); });
  }

  std::vector<std::string> hiddenFolders_;
};

} // namespace

llvm::IntrusiveRefCntPtr<vfs::FileSystem>
makeFileSystem(std::vector<std::string> hiddenFolders,
               const std::map<std::string, std::string> &memoryFiles) {
  auto memory = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const EmbeddedFile &file : embeddedHeaders())
    memory->addFile(joinPath(embeddedRoot, file.name), 0,
                    llvm::MemoryBuffer::getMemBuffer(file.text));
  for (const auto &[path, text] : memoryFiles)
    memory->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  auto overlay = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
      llvm::makeIntrusiveRefCnt<DecodingFileSystem>(std::move(hiddenFolders)));
  overlay->pushOverlay(memory);
  return overlay;
}

} // namespace hetcheck
