// Finding files in a project.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <llvm/ADT/StringMap.h>

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace hetcheck {

/// The sources and headers below a canonical folder, sorted. Hidden folders, build trees, virtual
/// environments and links to folders are passed over. Unreadable folders go to `unreadable`.
std::vector<std::string> findSources(const std::string &folder,
                                     std::vector<std::string> &unreadable);

/// As `findSources`, but only the top of a folder that holds unrelated projects.
std::vector<std::string> findProjectSources(const std::string &root);

/// The sources below `root` that may include one of `headers`, or a header that is made from it,
/// directly or not. It goes by file names, so it is quick and finds too many. `forcedInto` gives
/// the headers that are read ahead of a source.
std::vector<std::string>
findPossibleIncluders(const std::set<std::string> &headers, const std::string &root,
                      llvm::function_ref<std::vector<std::string>(const std::string &)> forcedInto);

/// Whether its name is one that projects give to the folder of other people's code.
bool isThirdPartyFolder(std::string_view path);

/// Whether a folder of the project at `root` lies in one that CMake has built in.
bool isInBuildTree(std::string folder, const std::string &root);

/// The nearest folder at or above `folder` with a `.git`.
std::optional<std::string> repositoryRoot(std::string folder);

/// The top of the project that `folder` belongs to: its repository, or else as far up as the
/// working directory and build files lead.
std::string projectRoot(const std::string &folder, const std::string &workingFolder);

/// Answers which of a project's folders would supply an include.
class HeaderIndex {
public:
  /// The folder below `root` that holds `name` and is nearest to `from`.
  std::optional<std::string> folderFor(const std::string &name, const std::string &from,
                                       const std::string &root);

  /// The files below a folder of `root`, sorted.
  std::span<const std::string> filesBelow(const std::string &folder, const std::string &root);

  /// Steps up, then steps down. A folder that looks shared is nearer than another program's own.
  static std::pair<int, int> distance(const std::string &from, const std::string &to);

private:
  struct Index {
    /// Sorted.
    std::vector<std::string> paths;
    llvm::StringMap<std::vector<llvm::StringRef>> pathsByName;
  };
  const Index &indexOf(const std::string &root);

  std::map<std::string, Index> indexes_;
};

} // namespace hetcheck
