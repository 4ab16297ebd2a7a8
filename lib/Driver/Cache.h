// A folder of results, each valid while the files that it came from are unchanged.
// Any fault of the folder or of an entry is a miss, never an error.
#pragma once

#include "hetcheck/Frontend/Inputs.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/MemoryBuffer.h>

#include <array>
#include <optional>
#include <vector>

namespace hetcheck {

/// Some bytes, and the inputs that they were computed from.
class CacheEntry {
public:
  static std::string encode(const Inputs &inputs, std::string_view payload);
  /// Nothing if the bytes are damaged.
  static std::optional<CacheEntry> decode(std::unique_ptr<llvm::MemoryBuffer> bytes);

  std::string_view payload() const { return payload_; }
  const std::vector<std::pair<std::string, Stamp>> &inputs() const { return inputs_; }

private:
  std::shared_ptr<llvm::MemoryBuffer> bytes_;
  std::string_view payload_;
  std::vector<std::pair<std::string, Stamp>> inputs_;
};

class Cache {
public:
  static constexpr std::uint64_t defaultSizeLimit = std::uint64_t{1} << 30;

  /// With no folder it keeps nothing.
  explicit Cache(std::string folder, std::uint64_t sizeLimit = defaultSizeLimit);

  /// HETCHECK_CACHE_DIR, or else hetcheck's part of the user's cache folder.
  static std::string defaultFolder();
  static std::string keyOf(const std::vector<std::string> &parts);

  const std::string &folder() const { return folder_; }
  /// Whether something is stored under the key, which need not hold any more.
  bool has(const std::string &key) const;
  /// Looks at each input once in its lifetime. With `edited`, files that were read and now have
  /// another text are listed there, and make no miss.
  std::optional<CacheEntry> find(const std::string &key,
                                 std::vector<std::string> *edited = nullptr);
  /// Safe beside other processes, and against being killed. `encoded` is from CacheEntry::encode.
  void store(const std::string &key, std::string_view encoded) const;
  /// Removes the entries used longest ago until the folder is within its limit.
  void prune() const;

private:
  std::string pathOf(const std::string &key) const;
  bool holds(const std::string &path, Stamp stamp);

  std::string folder_;
  std::uint64_t sizeLimit_;
  /// Of paths that were looked for, and of those that were opened.
  std::array<llvm::StringMap<Stamp>, 2> stamps_;
};

/// Differs between any two builds of the program or of the libraries that it runs on.
std::string programIdentity();

} // namespace hetcheck
