#include "IncludeGraph.h"

#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>

namespace hetcheck {
namespace {

/// Clang's own limit.
constexpr unsigned includeDepthLimit = 200;

/// A tree's copy of one of these is a stand-in for another platform.
constexpr std::string_view platformHeaders[] = {
    "assert.h", "ctype.h",   "errno.h",  "float.h",  "inttypes.h", "limits.h",
    "math.h",   "pthread.h", "signal.h", "stddef.h", "stdint.h",   "stdio.h",
    "stdlib.h", "string.h",  "time.h",   "unistd.h", "malloc.h",   "sys/time.h"};

} // namespace

class IncludeGraph::Walk {
public:
  Walk(IncludeGraph &graph, const std::string &file, const Flags &flags, const std::string &root)
      : graph_(graph), file_(file), flags_(flags), root_(root), home_(parentPath(file)),
        sdkFolders_(libraryFoldersIn(flags)) {}

  Closure run() {
    for (const std::string &header : flags_.forcedIncludes)
      follow({Directive::Kind::QuotedInclude, header}, home_, 0);
    visit(file_, false, 0);
    closure_.headers.erase(file_);
    std::ranges::sort(closure_.folders, {}, [&](const IncludeFolder &folder) {
      return std::tuple(HeaderIndex::distance(home_, folder.path), folder.path, folder.kind);
    });
    return std::move(closure_);
  }

private:
  void visit(const std::string &path, bool isConditional, unsigned depth) {
    // A header first met under an #if counts again when it is met for certain.
    const bool isNew = closure_.headers.insert(path).second;
    if (!(isConditional ? isNew : certain_.insert(path).second) || depth > includeDepthLimit)
      return;
    const SourceScan &scan = graph_.scan(path).scan;
    closure_.features.add(scan.features);
    if (!isConditional) closure_.definite.add(scan.definite);
    const std::string folder = parentPath(path);
    for (Directive directive : scan.directives) {
      directive.isConditional |= isConditional;
      if (directive.isInclude())
        follow(std::move(directive), folder, depth);
      else
        closure_.directives.push_back(std::move(directive));
    }
  }

  void follow(Directive include, const std::string &folder, unsigned depth) {
    const std::string path = resolve(include, folder);
    const auto holdsPath = [&](const std::string &sdk) {
      return isWithin(path, sdk) && !isWithin(file_, sdk);
    };
    if (!path.empty() && llvm::none_of(sdkFolders_, holdsPath))
      return visit(path, include.isConditional, depth + 1);
    if (path.empty() && !graph_.isLibraryHeader(include.name))
      closure_.missing.insert(include.name);
    else
      closure_.directives.push_back(std::move(include));
  }

  /// Empty for a header of the machine, and for a missing one.
  std::string resolve(const Directive &include, const std::string &includerFolder) {
    using Kind = IncludeFolder::Kind;
    const std::string &name = include.name;
    const bool isQuoted = include.kind == Directive::Kind::QuotedInclude;
    if (isQuoted && !graph_.find(includerFolder, name).empty())
      return graph_.find(includerFolder, name);
    for (const IncludeFolder &folder : flags_.folders)
      if ((isQuoted || folder.kind != Kind::Quoted) && !graph_.find(folder.path, name).empty())
        return graph_.find(folder.path, name);

    // "error.h" means the project's own, though the C library has one too.
    const bool meansLibrary = !isQuoted || graph_.builtinHeaders_.contains(name) ||
                              llvm::is_contained(platformHeaders, name);
    if (meansLibrary && graph_.isLibraryHeader(name)) return {};
    const auto folder = graph_.index_.folderFor(name, home_, root_);
    if (!folder) return {};
    const IncludeFolder added{graph_.isLibraryHeader(name) ? Kind::Quoted : Kind::Guessed, *folder};
    if (!llvm::is_contained(closure_.folders, added)) closure_.folders.push_back(added);
    return graph_.find(*folder, name);
  }

  IncludeGraph &graph_;
  const std::string &file_;
  const Flags &flags_;
  const std::string &root_;
  std::string home_;
  std::vector<std::string> sdkFolders_;
  std::set<std::string> certain_;
  Closure closure_;
};

IncludeGraph::IncludeGraph(const Toolchain &toolchain)
    : libraryFolders_(toolchain.standardFolders) {
  for (const std::string &sdk : {toolchain.cuda, toolchain.hip, toolchain.sycl, toolchain.openCl})
    for (const char *below : {"include", "include/cccl"})
      if (!sdk.empty()) libraryFolders_.push_back(joinPath(sdk, below));
  for (const EmbeddedFile &file : embeddedHeaders())
    if (llvm::StringRef name = file.name; name.consume_front("builtin/"))
      builtinHeaders_.emplace(name.split('/').second);
}

const ScannedFile &IncludeGraph::scan(const std::string &path) {
  const auto [entry, isNew] = scans_.try_emplace(path);
  if (!isNew) return entry->second;
  if (auto text = readText(path))
    entry->second = {scanSource(*text), stampOfText(*text)};
  else
    entry->second.failure = llvm::toString(text.takeError());
  return entry->second;
}

Closure IncludeGraph::closureOf(const std::string &file, const Flags &flags,
                                const std::string &root) {
  return Walk(*this, file, flags, root).run();
}

const std::string &IncludeGraph::find(const std::string &folder, const std::string &name) {
  const std::string path = joinPath(folder, name);
  const auto [entry, isNew] = found_.try_emplace(path);
  if (isNew && llvm::sys::fs::is_regular_file(path)) entry->second = canonicalPath(path);
  return entry->second;
}

bool IncludeGraph::isLibraryHeader(const std::string &name) {
  return builtinHeaders_.contains(name) ||
         llvm::any_of(libraryFolders_, [&](auto &folder) { return !find(folder, name).empty(); });
}

} // namespace hetcheck
