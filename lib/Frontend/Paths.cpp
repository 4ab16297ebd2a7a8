#include "hetcheck/Frontend/Paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hetcheck {

std::string joinPath(std::string_view folder, std::string_view path) {
  if (folder.empty() || path.starts_with('/')) return std::string(path);
  return std::string(folder).append(folder.ends_with('/') ? "" : "/").append(path);
}

std::string canonicalPath(std::string_view path) {
  llvm::SmallString<256> result;
  if (!llvm::sys::fs::real_path(path, result)) return std::string(result);
  result = path;
  if (llvm::sys::fs::make_absolute(result)) return std::string(path);
  llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
  return std::string(result);
}

std::string parentPath(std::string_view path) { return llvm::sys::path::parent_path(path).str(); }

bool isWithin(std::string_view path, std::string_view folder) {
  return !folder.empty() && path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string relativePath(std::string_view path, std::string_view folder) {
  if (!path.starts_with('/') || !folder.starts_with('/')) return std::string(path);
  std::string result;
  std::string base(folder);
  for (; !isWithin(path, base); base = parentPath(base)) result += "../";
  path.remove_prefix(base.size());
  result += path.starts_with('/') ? path.substr(1) : path;
  return result.empty() ? "." : result;
}

} // namespace hetcheck
