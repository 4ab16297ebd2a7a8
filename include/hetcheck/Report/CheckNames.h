// The checks, as users name them.
#pragma once

#include <llvm/Support/Error.h>

#include <array>
#include <set>
#include <span>
#include <string>

namespace hetcheck {

inline constexpr std::array<std::string_view, 11> checkNames{
    "overlapping-write",  "read-write-race",   "divergent-barrier", "warp-mask",
    "uninitialized-read", "out-of-bounds",     "reversed-axes",     "rect-geometry",
    "missing-wait",       "missing-copy-back", "stream-race"};

using CheckSet = std::set<std::string, std::less<>>;

CheckSet allChecks();

/// Applies a list of names and globs, with commas; `-` before one removes it. A list that starts
/// with a removal starts from `inherited`, any other from nothing.
llvm::Expected<CheckSet> selectChecks(std::string_view list, CheckSet inherited);

/// "unknown WHAT 'NAME'; did you mean 'NEAREST'?"
std::string unknownName(std::string_view what, std::string_view name,
                        std::span<const std::string_view> known);

} // namespace hetcheck
