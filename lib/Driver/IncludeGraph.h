// Follows includes through a project's own headers without preprocessing. Both arms of an #if are
// followed, so it finds more than a compiler would, except where a macro names the header.
#pragma once

#include "HeaderChoice.h"
#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Inputs.h"
#include "hetcheck/Frontend/Unread.h"

#include <llvm/ADT/StringSet.h>

#include <map>
#include <set>

namespace hetcheck {

struct ScannedFile {
  SourceScan scan;
  Stamp stamp{};
  /// Why it could not be read, or nothing.
  std::string failure;
  /// A kernel file that hosts include as a string. The scan is of that string.
  bool isWrapped = false;
  std::vector<UnreadKernel> unread;
};

/// A file with all that it includes from its project.
struct Closure {
  /// A made header is here as its template.
  std::set<std::string> headers;
  /// The last components of all includes, wherever they lead.
  std::set<std::string> names;
  /// Includes that lead nowhere, as written.
  std::set<std::string> missing;
  /// The macros whose #if holds such an include, and none of a header of the project.
  std::set<std::string> needMissing;
  /// The headers of the project that are included only under an #if, by each macro that it tests.
  std::map<std::string, std::set<std::string>> switched;
  Features features;
  Features definite;
  /// Folders of the tree that the flags should have named, in order of search.
  std::vector<IncludeFolder> folders;
  /// Macro directives and library includes, in the order in which a compiler would meet them.
  std::vector<Directive> directives;
  /// As in Compilation.
  std::vector<MadeHeader> made;
  std::vector<std::string> vendored;
  std::vector<std::string> replaced;
};

class IncludeGraph {
public:
  explicit IncludeGraph(const Toolchain &toolchain);

  const ScannedFile &scan(const std::string &path);
  /// Whatever could be an identifier in a file.
  const llvm::StringSet<> &wordsOf(const std::string &path);
  /// `root` bounds the search for headers that `flags` do not lead to, and `facts` guide it.
  Closure closureOf(const std::string &file, const Flags &flags, const std::string &root,
                    const Facts &facts);
  HeaderIndex &index() { return index_; }

private:
  class Walk;

  /// The canonical path of `name` in `folder`; empty if there is no such file.
  const std::string &find(const std::string &folder, const std::string &name);
  bool isInstalled(const std::string &name);

  std::vector<std::string> libraryFolders_;
  BuiltinHeaders builtins_;
  HeaderIndex index_;
  llvm::StringMap<ScannedFile> scans_;
  llvm::StringMap<llvm::StringSet<>> words_;
  llvm::StringMap<std::string> found_;
};

} // namespace hetcheck
