// A compile_commands.json.
#pragma once

#include "hetcheck/Frontend/Flags.h"

#include <llvm/Support/Error.h>

#include <map>

namespace hetcheck {

class CompileDatabase {
public:
  static llvm::Expected<CompileDatabase> load(const std::string &path);
  /// The database in `folder` or in one of its usual build folders.
  static std::optional<std::string> findIn(const std::string &folder);

  const std::string &path() const { return path_; }
  /// The flags of the file's first entry.
  std::optional<Flags> flagsOf(const std::string &file) const;
  /// For a file with no entry: the flags of the nearest file with its extension, else the nearest.
  std::optional<Flags> borrowFlags(const std::string &file) const;

private:
  struct Entry {
    std::string directory;
    std::string command;
    std::vector<std::string> arguments;
  };

  std::string path_;
  std::map<std::string, Entry> entries_;
};

} // namespace hetcheck
