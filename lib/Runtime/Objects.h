// Reads the dynamic tables of the program and of the libraries that it has loaded.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hetcheck::runtime {

struct LoadedObject {
  /// Empty for the program.
  std::string path;
  std::string soname;
  std::vector<std::string> needed;
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;

  bool holds(const void *address) const {
    return reinterpret_cast<std::uintptr_t>(address) - begin < end - begin;
  }
  bool needs(const LoadedObject &other) const;
};

/// In the order in which they were loaded.
using LoadedObjects = std::vector<LoadedObject>;
LoadedObjects loadedObjects();

/// Null if the address is in none of them, as generated code is.
const LoadedObject *objectAt(const LoadedObjects &objects, const void *address);

/// The version that the object asks of the symbol: empty for any, and absent if it does not import
/// the symbol.
std::optional<std::string> importedVersion(const LoadedObject &object, const char *symbol);

/// Whether an exported function carries a version.
bool hasVersion(const void *function);

/// How many objects the process has unloaded.
std::uint64_t unloadCount();

bool isInShim(const void *code);

} // namespace hetcheck::runtime
