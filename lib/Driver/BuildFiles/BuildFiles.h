// Answers what a project's build files say about one of its files.
#pragma once

#include "Build.h"

namespace hetcheck {

/// Something that the repository says about a file, and the file that says it.
struct Fact {
  std::string text;
  std::string origin;
  /// Whether it holds in every configuration that has the file.
  bool isSure = false;
};

struct Facts {
  struct Macro {
    /// In order. An empty one is computed.
    std::vector<std::string> values;
    std::string origin;
    /// Whether every configuration gives it its one value.
    bool isSure = false;
  };

  std::map<std::string, Macro> macros;
  /// Within the project, in order of search.
  std::vector<Fact> folders;
  /// As -std= and -cl-std= take it.
  std::optional<Fact> standard;
  /// "cuda" or "hip".
  std::optional<Fact> language;
  /// A flag that gives the devices of OpenMP and OpenACC the host's memory.
  std::optional<Fact> unifiedMemory;
  /// Kernel files that a host puts before this one.
  std::vector<Fact> prefixes;
  /// Those in the file's folder and above, the nearest first.
  std::vector<const build::Build *> builds;
  /// The hosts that name a kernel file.
  std::vector<std::string> hosts;

  void offer(const std::string &name, const std::string &value, const std::string &origin);
};

/// Reads each build file once. An answer depends on the file and the root alone.
class BuildFiles {
public:
  Facts factsOf(const std::string &file, const std::string &root);
  /// Whether a target that has `source` also has `other`, or links to one that does.
  bool isBuiltWith(const std::string &source, const std::string &other, const std::string &root);
  /// Those of a folder and of the folders above it, the nearest first.
  const std::vector<const build::Build *> &buildsOf(const std::string &folder,
                                                    const std::string &root);

private:
  const std::vector<std::size_t> &targetsOf(const std::string &file, const build::Build &build);

  std::map<const build::Build *, llvm::StringMap<std::vector<std::size_t>>> targets_;
  std::map<std::pair<std::string, std::string>, std::vector<const build::Build *>> chains_;
  std::deque<build::Build> builds_;
};

} // namespace hetcheck
