// A project's .hetcheck.yml: see docs/configuration.md.
#pragma once

#include "hetcheck/Model/Options.h"
#include "hetcheck/Report/CheckNames.h"

#include <vector>

namespace hetcheck {

struct Configuration {
  /// Empty where there is no file and the defaults hold.
  std::string path;
  CheckSet checks = allChecks();
  std::vector<std::string> excludes;
  /// Relative paths in them start at the file's folder.
  std::vector<std::string> flags;
  std::map<std::string, LaunchDescription> kernels;
  std::map<std::string, std::vector<std::string>> kernelConditions;
  std::map<std::string, unsigned> kernelLines;
  std::map<std::string, Wrapper> wrappers;

  /// An error starts with the line, as in "3: unknown key".
  static llvm::Expected<Configuration> parse(std::string_view text);
  /// `relative` leads from the file's folder.
  bool excludesPath(llvm::StringRef relative) const;
};

/// Reads each file once.
class Configurations {
public:
  /// The nearest at or above a canonical folder.
  llvm::Expected<const Configuration *> of(const std::string &folder);
  /// The configuration that excludes a canonical file, or null. All above the file have a say.
  llvm::Expected<const Configuration *> excluding(const std::string &file);

  /// That of one source, whose name it has in front; null if there is none.
  llvm::Expected<const Configuration *> beside(const std::string &file);
  /// Those that have been read.
  std::vector<const Configuration *> all() const;

private:
  /// The one whose path starts so.
  llvm::Expected<const Configuration *> load(const std::string &prefix);
  /// Null if this very folder has none.
  llvm::Expected<const Configuration *> in(const std::string &folder);

  Configuration defaults_;
  std::map<std::string, std::optional<Configuration>> files_;
};

} // namespace hetcheck
