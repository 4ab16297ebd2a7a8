// Fills a command with what the repository says and the user did not.
#pragma once

#include "Hosts.h"

namespace hetcheck {

/// One thing that was taken from the repository, for `hetcheck doctor`.
struct Completed {
  std::string_view kind;
  std::string text;
  /// The file that says it; empty for a guess.
  std::string origin;
};

/// The project as one file sees it.
struct ProjectView {
  Closure closure;
  std::vector<Completed> completed;
  /// The builds and the hosts that were asked.
  std::vector<const build::Build *> builds;
  std::vector<std::string> hosts;
};

class Repository {
public:
  explicit Repository(IncludeGraph &graph) : graph_(graph), hosts_(graph) {}

  /// `command` has its file, and the flags that the user states. This gives it its language, its
  /// features and all else that comes from the project. With `isBuilt`, the flags are those of a
  /// real build, and the build files add only their headers. A file with nothing heterogeneous gets
  /// its macros only with `isPart`.
  ProjectView complete(Compilation &command, const std::string &root, bool isBuilt, bool isPart);
  bool isBuiltWith(const std::string &source, const std::string &other, const std::string &root) {
    return builds_.isBuiltWith(source, other, root);
  }
  /// The names, without folders, of the headers that the build makes from this file.
  std::vector<std::string> namesMadeFrom(const std::string &file, const std::string &root);

private:
  Facts factsOf(const Compilation &command, const std::string &root, bool isBuilt);
  void chooseLanguageOf(Compilation &command, const Facts &facts, ProjectView &view);
  void addMacros(Compilation &command, const Facts &facts, ProjectView &view);

  IncludeGraph &graph_;
  BuildFiles builds_;
  Hosts hosts_;
};

} // namespace hetcheck
