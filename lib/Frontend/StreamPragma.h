// The grammar of OpenStream's pragmas, and the C that stands in for them. No Clang is needed.
#pragma once

#include <llvm/Support/Error.h>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace hetcheck {

/// A token of the C that replaces a pragma.
struct PragmaToken {
  /// Its position among the pragma's tokens; nothing for a new one.
  std::optional<std::size_t> original;
  std::string_view text;
};

/// Translates the tokens that follow `#pragma omp`. The result is empty for a directive that orders
/// no task, and otherwise
///
///     for ("omp", "task", "input", "base", (s), "index", (i), "window", (w), "count", (n);;)
///
/// whose body is the task's statement. A directive that takes no statement ends in `;`. Each stream
/// that serves as its own window adds a nested `for`, which declares that window.
llvm::Expected<std::vector<PragmaToken>> translatePragma(std::span<const std::string_view> tokens);

} // namespace hetcheck
