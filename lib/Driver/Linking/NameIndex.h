// The outlines of all files of a project, by the names that they define and use.
#pragma once

#include "hetcheck/Frontend/Outline.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>

namespace hetcheck {

class NameIndex {
public:
  struct File {
    std::string path;
    Outline outline;
    /// Whether it is compiled on its own, and so can be linked.
    bool isSource = false;
    bool isOpenCl = false;
  };
  struct Entry {
    const File *file;
    const Definition *definition;
    auto operator<=>(const Entry &) const = default;
  };

  /// Reads the files below `root` that `isWanted` picks.
  NameIndex(const std::string &root, const std::string &cacheFolder,
            llvm::function_ref<bool(const std::string &)> isWanted);

  /// Null if it is not in the index.
  const File *fileAt(const std::string &path) const;
  static std::vector<Entry> entriesOf(const File &file);
  /// The words that lead to a definition: its name, and its class or its kernel file's name.
  static std::vector<Word> wordsFor(const Entry &entry);
  /// Those that `word` leads to, and those that use it, in order of path.
  std::span<const Entry> defining(Word word) const { return find(defining_, word); }
  std::span<const Entry> users(Word word) const { return find(users_, word); }
  /// The nearest folder at or above a file's that has a source with `main`; empty if none has.
  std::string programFolderOf(const File &file) const;
  /// Whether a directive anywhere has the file's name.
  bool mayBeIncluded(const File &file) const;
  bool hasOpenClHost() const { return hasOpenClHost_; }

private:
  using Table = llvm::DenseMap<Word, std::vector<Entry>>;
  static std::span<const Entry> find(const Table &table, Word word);

  std::map<std::string, File> files_;
  Table defining_, users_;
  std::set<std::string> programFolders_;
  std::set<Word> included_;
  bool hasOpenClHost_ = false;
};

} // namespace hetcheck
