#include "FileSystem.h"

#include "NvccDialect.h"
#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/xxhash.h>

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

Stamp stampOfStatus(const llvm::ErrorOr<vfs::Status> &status) {
  return !status ? Stamp::Absent : status->isDirectory() ? Stamp::Folder : Stamp::UnreadFile;
}

class DecodingFileSystem final : public vfs::ProxyFileSystem {
public:
  DecodingFileSystem(const Compilation &command, Inputs *inputs)
      : ProxyFileSystem(vfs::getRealFileSystem()), hiddenFolders_(command.hiddenFolders()),
        hasLaunches_(command.language == Language::Cuda || command.language == Language::Hip),
        inputs_(inputs) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine &name) override {
    const std::string path = name.str();
    if (isHidden(path)) return std::make_error_code(std::errc::no_such_file_or_directory);
    auto found = ProxyFileSystem::status(path);
    record(path, stampOfStatus(found));
    return found;
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine &name) override {
    const std::string path = name.str();
    const auto found = status(path);
    if (!found) return found.getError();
    if (found->isDirectory()) return std::make_error_code(std::errc::is_a_directory);
    auto text = llvm::expectedToOptional(readText(path));
    record(path, text ? stampOfText(*text) : Stamp::UnreadableFile);
    if (!text)
      return std::make_error_code(found->getSize() > sourceSizeLimit
                                      ? std::errc::file_too_large
                                      : std::errc::illegal_byte_sequence);
    if (hasLaunches_) text = translateNvccDialect(std::move(*text));
    return std::make_unique<TextFile>(*found, std::move(*text));
  }

private:
  bool isHidden(const std::string &path) const {
    return isWithin(path, embeddedRoot) ||
           llvm::any_of(hiddenFolders_, [&](auto &folder) { return isWithin(path, folder); });
  }

  /// The first reading counts, so a file that changes during the parse is out of date afterwards.
  void record(const std::string &path, Stamp stamp) {
    if (!inputs_) return;
    Stamp &known = inputs_->try_emplace(path, stamp).first->second;
    if (known == Stamp::UnreadFile) known = stamp;
  }

  std::vector<std::string> hiddenFolders_;
  bool hasLaunches_;
  Inputs *inputs_;
};

} // namespace

Stamp stampOfText(std::string_view text) {
  return static_cast<Stamp>(llvm::xxh3_64bits(llvm::StringRef(text)) | std::uint64_t{1} << 63);
}

Stamp currentStamp(const std::string &path, bool opens) {
  if (!opens) return stampOfStatus(vfs::getRealFileSystem()->status(path));
  const auto text = llvm::expectedToOptional(readText(path));
  return text ? stampOfText(*text) : Stamp::UnreadableFile;
}

llvm::IntrusiveRefCntPtr<vfs::InMemoryFileSystem> makeMemoryFiles() {
  auto memory = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const EmbeddedFile &file : embeddedHeaders())
    memory->addFile(joinPath(embeddedRoot, file.name), 0,
                    llvm::MemoryBuffer::getMemBuffer(file.text));
  return memory;
}

llvm::IntrusiveRefCntPtr<vfs::FileSystem>
makeFileSystem(const Compilation &command, llvm::IntrusiveRefCntPtr<vfs::FileSystem> memory,
               Inputs *inputs) {
  auto overlay = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
      llvm::makeIntrusiveRefCnt<DecodingFileSystem>(command, inputs));
  overlay->pushOverlay(std::move(memory));
  return overlay;
}

} // namespace hetcheck
