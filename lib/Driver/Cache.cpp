#include "Cache.h"

#include "hetcheck/Frontend/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>

#include <cstring>
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>

namespace hetcheck {
namespace {

namespace fs = llvm::sys::fs;
namespace zlib = llvm::compression::zlib;

/// An entry is this, the compressed list of inputs, padding and the payload.
struct Header {
  /// Of all that follows it.
  std::uint64_t checksum;
  std::uint64_t listSize;
  std::uint64_t packedSize;
};

/// Clang reads tables of a precompiled header in place.
std::size_t payloadOffset(const Header &header) {
  return llvm::alignTo(sizeof header + header.packedSize, 16);
}

std::uint64_t checksumOf(llvm::StringRef entry) {
  return llvm::xxh3_64bits(entry.drop_front(sizeof(Header::checksum)));
}

} // namespace

std::string CacheEntry::encode(const Inputs &inputs, std::string_view payload) {
  std::string list;
  for (const auto &[path, stamp] : inputs)
    list.append(path).append(1, '\0').append(reinterpret_cast<const char *>(&stamp), sizeof stamp);
  llvm::SmallVector<std::uint8_t, 0> packed;
  zlib::compress(llvm::arrayRefFromStringRef(list), packed, zlib::BestSpeedCompression);
  Header header{0, list.size(), packed.size()};
  std::string entry(reinterpret_cast<const char *>(&header), sizeof header);
  entry += llvm::toStringRef(packed);
  entry.resize(payloadOffset(header));
  entry += payload;
  header.checksum = checksumOf(entry);
  std::memcpy(entry.data(), &header, sizeof header);
  return entry;
}

std::optional<CacheEntry> CacheEntry::decode(std::unique_ptr<llvm::MemoryBuffer> bytes) {
  const llvm::StringRef all = bytes->getBuffer();
  Header header{};
  if (all.size() < sizeof header) return std::nullopt;
  std::memcpy(&header, all.data(), sizeof header);
  llvm::SmallVector<std::uint8_t, 0> list;
  if (header.checksum != checksumOf(all) ||
      llvm::errorToBool(zlib::decompress(
          llvm::arrayRefFromStringRef(all.substr(sizeof header, header.packedSize)), list,
          header.listSize)))
    return std::nullopt;

  CacheEntry entry;
  for (llvm::StringRef rest = llvm::toStringRef(list); !rest.empty();) {
    const auto [path, tail] = rest.split('\0');
    Stamp stamp{};
    if (tail.size() < sizeof stamp) return std::nullopt;
    std::memcpy(&stamp, tail.data(), sizeof stamp);
    entry.inputs_.emplace_back(path, stamp);
    rest = tail.drop_front(sizeof stamp);
  }
  entry.payload_ = all.substr(payloadOffset(header));
  entry.bytes_ = std::move(bytes);
  return entry;
}

Cache::Cache(std::string folder, std::uint64_t sizeLimit)
    : folder_(std::move(folder)), sizeLimit_(sizeLimit) {}

std::string Cache::defaultFolder() {
  if (auto given = llvm::sys::Process::GetEnv("HETCHECK_CACHE_DIR"); given && !given->empty())
    return *given;
  llvm::SmallString<128> folder;
  return llvm::sys::path::cache_directory(folder) ? joinPath(folder.str(), "hetcheck") : "";
}

std::string Cache::keyOf(const std::vector<std::string> &parts) {
  llvm::BLAKE3 hash;
  for (const std::string &part : parts) hash.update({part.c_str(), part.size() + 1});
  return llvm::toHex(hash.final<16>(), /*LowerCase=*/true);
}

// pruneCache touches only files with this prefix, so a folder that holds others is safe.
std::string Cache::pathOf(const std::string &key) const {
  return joinPath(folder_, "llvmcache-" + key);
}

bool Cache::holds(const std::string &path, Stamp stamp) {
  const auto [known, isNew] = stamps_[wasOpened(stamp)].try_emplace(path);
  if (isNew) known->second = currentStamp(path, wasOpened(stamp));
  return known->second == stamp;
}

bool Cache::has(const std::string &key) const {
  return !folder_.empty() && fs::is_regular_file(pathOf(key));
}

std::optional<CacheEntry> Cache::find(const std::string &key, std::vector<std::string> *edited) {
  if (!has(key)) return std::nullopt;
  const std::string path = pathOf(key);
  auto bytes = llvm::MemoryBuffer::getFile(path, false, /*RequiresNullTerminator=*/false);
  auto entry = bytes ? CacheEntry::decode(std::move(*bytes)) : std::nullopt;
  if (!entry) return std::nullopt;
  for (const auto &[input, stamp] : entry->inputs()) {
    if (holds(input, stamp)) continue;
    if (!edited || !wasOpened(stamp)) return std::nullopt;
    edited->push_back(input);
  }
  // Pruning goes by the time of last use, which most file systems do not keep by themselves.
  utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
  return entry;
}

void Cache::store(const std::string &key, std::string_view encoded) const {
  int descriptor = -1;
  llvm::SmallString<128> draft;
  if (folder_.empty() || fs::create_directories(folder_) ||
      fs::createUniqueFile(pathOf(key) + "-%%%%%%%%", descriptor, draft))
    return;
  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
  stream << encoded;
  stream.close();
  if (stream.has_error() || fs::rename(draft, pathOf(key))) std::remove(draft.c_str());
  stream.clear_error();
}

void Cache::prune() const {
  if (folder_.empty()) return;
  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::seconds(0);
  policy.Expiration = std::chrono::days(30);
  policy.MaxSizeBytes = sizeLimit_;
  llvm::pruneCache(folder_, policy);
}

std::string programIdentity() {
  std::string notes = HETCHECK_VERSION;
  // The note segments of each loaded object hold its build id.
  dl_iterate_phdr(
      [](dl_phdr_info *object, std::size_t, void *result) {
        if (llvm::StringRef(object->dlpi_name).contains("vdso")) return 0;
        for (const auto &segment : llvm::ArrayRef(object->dlpi_phdr, object->dlpi_phnum))
          if (segment.p_type == PT_NOTE)
            static_cast<std::string *>(result)->append(
                // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
                reinterpret_cast<const char *>(object->dlpi_addr + segment.p_vaddr),
                segment.p_memsz);
        return 0;
      },
      &notes);
  return Cache::keyOf({notes});
}

} // namespace hetcheck
