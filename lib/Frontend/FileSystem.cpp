#include "FileSystem.h"

#include "NvccDialect.h"
#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Frontend/Literals.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <fmt/format.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace hetcheck {
namespace {

namespace vfs = llvm::vfs;

class TextFile final : public vfs::File {
public:
  TextFile(const vfs::Status &status, std::string text)
      : status_(vfs::Status::copyWithNewSize(status, text.size())), text_(std::move(text)) {
    status_.ExposesExternalVFSPath = status.ExposesExternalVFSPath;
  }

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

MadeHeader defineMacros(const std::vector<std::string> &macros) {
  MadeHeader header{.path = std::string(buildMacrosFile)};
  for (const llvm::StringRef macro : macros) {
    const auto [name, value] = macro.split('=');
    header.text += fmt::format("#if !defined({})\n#define {} {}\n#endif\n",
                               name.split('(').first.str(), name.str(), value.str());
  }
  return header;
}

vfs::Status statusInMemory(const std::string &path, llvm::sys::fs::file_type type,
                           std::size_t size) {
  // No device has this number.
  const llvm::sys::fs::UniqueID id(~std::uint64_t{1}, llvm::xxh3_64bits(path));
  return {path, id, {}, 0, 0, size, type, llvm::sys::fs::all_all};
}

class DecodingFileSystem final : public vfs::ProxyFileSystem {
public:
  DecodingFileSystem(const Compilation &command, Inputs *inputs)
      : ProxyFileSystem(vfs::getRealFileSystem()), hiddenFolders_(command.hiddenFolders()),
        made_(command.madeHeaders), edited_(command.editedFiles), language_(command.language),
        inputs_(inputs) {
    vendorFolders_ = command.sdkFolders();
    llvm::append_range(vendorFolders_, command.toolchain.standardFolders);
    std::erase_if(vendorFolders_, [&](auto &folder) { return isWithin(command.file, folder); });
    made_.push_back(defineMacros(command.flags.buildMacros));
    for (MadeHeader &header : made_) header.text = translate(std::move(header.text));
  }

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine &name) override {
    const std::string path = name.str();
    if (auto made = statusOfMade(path)) return *made;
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
    if (const MadeHeader *header = findMade(path))
      return std::make_unique<TextFile>(*found, header->text);
    auto text = llvm::expectedToOptional(readText(path));
    record(path, text ? stampOfText(*text) : Stamp::UnreadableFile);
    if (!text)
      return std::make_error_code(found->getSize() > sourceSizeLimit
                                      ? std::errc::file_too_large
                                      : std::errc::illegal_byte_sequence);
    if (const auto edited = edited_.empty() ? edited_.end() : edited_.find(canonicalPath(path));
        edited != edited_.end())
      text = edited->second;
    if (llvm::none_of(vendorFolders_, [&](auto &folder) { return isWithin(path, folder); }))
      text = translate(std::move(*text));
    return std::make_unique<TextFile>(*found, std::move(*text));
  }

private:
  std::string translate(std::string text) const {
    if (language_ == Language::Cuda || language_ == Language::Hip)
      return translateNvccDialect(std::move(text));
    auto unwrapped = language_ == Language::OpenCl ? unwrapRawStrings(text) : std::nullopt;
    return std::move(unwrapped).value_or(std::move(text));
  }

  /// Clang may ask again by the name that it was told.
  const MadeHeader *findMade(const std::string &path) const {
    llvm::SmallString<256> plain(path);
    llvm::sys::path::remove_dots(plain, /*remove_dot_dot=*/true);
    const auto found = llvm::find_if(made_, [&](const MadeHeader &header) {
      return header.path == plain || (!header.source.empty() && header.source == plain);
    });
    return found == made_.end() ? nullptr : &*found;
  }

  std::optional<vfs::Status> statusOfMade(const std::string &path) const {
    using llvm::sys::fs::file_type;
    if (const MadeHeader *header = findMade(path)) {
      const bool isRenamed = !header->source.empty() && header->source != path;
      vfs::Status status = statusInMemory(header->source.empty() ? path : header->source,
                                          file_type::regular_file, header->text.size());
      status.ExposesExternalVFSPath = isRenamed;
      return status;
    }
    if (isWithin(path, madeFolder) &&
        llvm::any_of(made_, [&](const MadeHeader &header) { return isWithin(header.path, path); }))
      return statusInMemory(path, file_type::directory_file, 0);
    return std::nullopt;
  }

  bool isHidden(const std::string &path) const {
    return isWithin(path, embeddedRoot) ||
           llvm::any_of(hiddenFolders_, [&](auto &folder) { return isWithin(path, folder); });
  }

  void record(const std::string &path, Stamp stamp) {
    if (inputs_) addInput(*inputs_, path, stamp);
  }

  std::vector<std::string> hiddenFolders_;
  /// What lies there is written for Clang too, and is most of the text.
  std::vector<std::string> vendorFolders_;
  std::vector<MadeHeader> made_;
  std::map<std::string, std::string> edited_;
  Language language_;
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
