#include "Tree.h"

#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hetcheck {
namespace {

namespace fs = llvm::sys::fs;

bool holdsAny(const std::string &folder, std::initializer_list<const char *> names) {
  return llvm::any_of(names, [&](const char *name) { return fs::exists(joinPath(folder, name)); });
}

bool holdsForeignCode(const std::string &folder) {
  const llvm::StringRef name = llvm::sys::path::filename(folder);
  return name.starts_with(".") || name == "CMakeFiles" || name == "node_modules" ||
         holdsAny(folder, {"pyvenv.cfg", "conda-meta"});
}

bool isBuildTree(const std::string &folder) {
  return holdsAny(folder, {"CMakeCache.txt"}) && !holdsAny(folder, {"CMakeLists.txt"});
}

/// Such a folder holds unrelated projects side by side.
bool isSharedFolder(const std::string &folder) {
  llvm::SmallString<128> home;
  const auto permissions = fs::getPermissions(folder);
  return folder.size() <= 1 || (llvm::sys::path::home_directory(home) && home == folder) ||
         (permissions && (*permissions & fs::sticky_bit) != fs::no_perms);
}

struct Walk {
  bool entersBuildTrees = false;
  std::vector<std::string> files;
  std::vector<std::string> unreadable;

  void visit(const std::string &folder, bool descends = true) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error, false), end; !error && entry != end;
         entry.increment(error)) {
      const std::string &path = entry->path();
      if (entry->type() != fs::file_type::directory_file) {
        if (entry->type() == fs::file_type::regular_file || fs::is_regular_file(path))
          files.push_back(path);
      } else if (descends && !holdsForeignCode(path) && (entersBuildTrees || !isBuildTree(path))) {
        visit(path);
      }
    }
    if (error) unreadable.push_back(folder);
  }
};

std::vector<std::string> sourcesAmong(std::vector<std::string> files) {
  std::erase_if(files, [](const std::string &path) {
    return kindOfFile(path) == FileKind::Other || llvm::sys::path::filename(path).starts_with(".");
  });
  for (std::string &path : files)
    if (fs::is_symlink_file(path)) path = canonicalPath(path);
  llvm::sort(files);
  return files;
}

/// Stands for the name of a header that a macro gives.
constexpr llvm::StringRef AnyName = "/";

/// The last components of all that looks like an included path.
std::vector<llvm::StringRef> includedNames(llvm::StringRef text) {
  std::vector<llvm::StringRef> names;
  while (!text.empty()) {
    const auto [before, after] = text.split("include");
    text = after.ltrim(" \t");
    if (text.consume_front("\"") || text.consume_front("<"))
      names.push_back(llvm::sys::path::filename(text.substr(0, text.find_first_of("\">\n"))));
    else if (text.size() != after.size() && before.rtrim(" \t").ends_with("#"))
      names.push_back(AnyName);
  }
  return names;
}

} // namespace

std::vector<std::string> findPossibleIncluders(
    const std::set<std::string> &headers, const std::string &root,
    llvm::function_ref<std::vector<std::string>(const std::string &)> forcedInto) {
  Walk walk;
  walk.visit(root, !isSharedFolder(root));
  llvm::StringMap<std::vector<llvm::StringRef>> includers;
  for (const std::string &path : walk.files) {
    if (kindOfFile(path) == FileKind::Other) continue;
    const std::string text = textOrNothing(path);
    for (const llvm::StringRef name : includedNames(text)) includers[name].emplace_back(path);
    if (kindOfFile(path) == FileKind::Source)
      for (const std::string &header : forcedInto(canonicalPath(path)))
        includers[llvm::sys::path::filename(header)].emplace_back(path);
  }
  llvm::SetVector<llvm::StringRef> reached(headers.begin(), headers.end());
  reached.insert_range(includers[AnyName]);
  std::set<std::string> sources;
  // NOLINTNEXTLINE(modernize-loop-convert): the set grows
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const llvm::StringRef path = reached[i];
    if (kindOfFile(path) == FileKind::Source) sources.insert(canonicalPath(path));
    reached.insert_range(includers[llvm::sys::path::filename(withoutTemplateSuffix(path))]);
  }
  return {sources.begin(), sources.end()};
}

bool isThirdPartyFolder(std::string_view path) {
  std::string name = llvm::sys::path::filename(path).lower();
  std::erase_if(name, [](char byte) { return byte == '-' || byte == '_'; });
  return llvm::is_contained({"thirdparty", "3rdparty", "external", "extern", "vendor", "deps"},
                            std::string_view(name));
}

bool isInBuildTree(std::string folder, const std::string &root) {
  for (; isWithin(folder, root); folder = parentPath(folder))
    if (isBuildTree(folder)) return true;
  return false;
}

std::vector<std::string> findSources(const std::string &folder,
                                     std::vector<std::string> &unreadable) {
  Walk walk;
  walk.visit(folder);
  llvm::append_range(unreadable, walk.unreadable);
  return sourcesAmong(std::move(walk.files));
}

std::vector<std::string> findProjectSources(const std::string &root) {
  Walk walk;
  walk.visit(root, !isSharedFolder(root));
  return sourcesAmong(std::move(walk.files));
}

std::optional<std::string> repositoryRoot(std::string folder) {
  for (; !folder.empty(); folder = parentPath(folder))
    if (holdsAny(folder, {".git"})) return folder;
  return std::nullopt;
}

std::string projectRoot(const std::string &folder, const std::string &workingFolder) {
  if (auto root = repositoryRoot(folder); root && !isSharedFolder(*root)) return *root;
  std::string root =
      isWithin(folder, workingFolder) && !isSharedFolder(workingFolder) ? workingFolder : folder;
  for (std::string above = parentPath(root); !isSharedFolder(above); above = parentPath(above)) {
    if (!holdsAny(above, {"CMakeLists.txt", "Makefile", "meson.build", "configure.ac",
                          ".hetcheck.yml", "include", "inc", "common", "Common"}))
      break;
    root = above;
  }
  return root;
}

const HeaderIndex::Index &HeaderIndex::indexOf(const std::string &root) {
  const auto [index, isNew] = indexes_.try_emplace(root);
  if (!isNew) return index->second;
  // Build trees hold generated headers.
  Walk walk{.entersBuildTrees = true};
  walk.visit(root, !isSharedFolder(root));
  llvm::sort(walk.files);
  index->second.paths = std::move(walk.files);
  for (const std::string &path : index->second.paths)
    index->second.pathsByName[llvm::sys::path::filename(path)].emplace_back(path);
  return index->second;
}

std::span<const std::string> HeaderIndex::filesBelow(const std::string &folder,
                                                     const std::string &root) {
  const std::vector<std::string> &paths = indexOf(root).paths;
  const auto first = llvm::lower_bound(paths, joinPath(folder, ""));
  return {first, std::partition_point(first, paths.end(), [&](const std::string &path) {
            return isWithin(path, folder);
          })};
}

std::optional<std::string> HeaderIndex::folderFor(const std::string &name, const std::string &from,
                                                  const std::string &root) {
  const auto &index = indexOf(root).pathsByName;
  const auto found = index.find(llvm::sys::path::filename(name));
  if (found == index.end()) return std::nullopt;
  std::vector<std::string> folders;
  for (llvm::StringRef path : found->second)
    if (path.consume_back("/" + name)) folders.push_back(path.str());
  if (folders.empty()) return std::nullopt;
  return *std::ranges::min_element(folders, {}, [&](const std::string &folder) {
    return std::pair(distance(from, folder), folder);
  });
}

std::pair<int, int> HeaderIndex::distance(const std::string &from, const std::string &to) {
  int up = 0;
  std::string common = from;
  for (; !common.empty() && !isWithin(to, common); common = parentPath(common)) ++up;
  int down = 0;
  int unusual = 0;
  for (const llvm::StringRef step :
       llvm::split(llvm::StringRef(to).drop_front(common.size()), '/')) {
    if (step.empty()) continue;
    ++down;
    unusual += !llvm::is_contained(
        {"include", "includes", "inc", "headers", "common", "shared", "util", "utils"},
        std::string_view(step.lower()));
  }
  return {up == 0 ? 0 : up + 2 * unusual, down};
}

} // namespace hetcheck
