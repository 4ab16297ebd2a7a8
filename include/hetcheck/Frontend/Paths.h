// The one spelling of a path that all layers compare.
#pragma once

#include <string>
#include <string_view>

namespace hetcheck {

/// `path` taken from `folder`, unless it is absolute.
std::string joinPath(std::string_view folder, std::string_view path);
/// Absolute, with links resolved if the path exists.
std::string canonicalPath(std::string_view path);
/// Empty for the root.
std::string parentPath(std::string_view path);
/// Whether `path` is `folder` or lies below it. Both are canonical.
bool isWithin(std::string_view path, std::string_view folder);
/// The way from `folder` to `path`. Both are canonical.
std::string relativePath(std::string_view path, std::string_view folder);

} // namespace hetcheck
