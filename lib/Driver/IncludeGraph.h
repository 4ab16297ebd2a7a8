// Follows includes through a project's own headers without preprocessing. Both arms of an #if are
// followed, so it finds more than a compiler would, except where a macro names the header.
#pragma once

#include "Tree.h"
#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Inputs.h"

#include <set>

namespace hetcheck {

struct ScannedFile {
  SourceScan scan;
  Stamp stamp{};
  /// Why it could not be read, or nothing.
  std::string failure;
};

/// A file with all that it includes from its project.
struct Closure {
  std::set<std::string> headers;
  /// Includes that lead nowhere, as written.
  std::set<std::string> missing;
  Features features;
  Features definite;
  /// Folders of the tree that the flags should have named, the nearest first.
  std::vector<IncludeFolder> folders;
  /// Macro directives and library includes, in the order in which a compiler would meet them.
  std::vector<Directive> directives;
};

class IncludeGraph {
public:
  explicit IncludeGraph(const Toolchain &toolchain);

  const ScannedFile &scan(const std::string &path);
  /// `root` bounds the search for headers that `flags` do not lead to.
  Closure closureOf(const std::string &file, const Flags &flags, const std::string &root);

private:
  class Walk;

  /// The canonical path of `name` in `folder`; empty if there is no such file.
  const std::string &find(const std::string &folder, const std::string &name);
  bool isLibraryHeader(const std::string &name);

  std::vector<std::string> libraryFolders_;
  std::set<std::string, std::less<>> builtinHeaders_;
  HeaderIndex index_;
  llvm::StringMap<ScannedFile> scans_;
  llvm::StringMap<std::string> found_;
};

} // namespace hetcheck
