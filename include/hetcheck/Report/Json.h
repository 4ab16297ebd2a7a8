// A report as JSON: for users, for `hetcheck merge`, and between workers and the cache.
#pragma once

#include "hetcheck/Report/Report.h"

#include <llvm/Support/JSON.h>

namespace hetcheck {

llvm::json::Value toJSON(const Report &report);
bool fromJSON(const llvm::json::Value &value, Report &report, llvm::json::Path path);

/// A JSON string, with bytes that are not UTF-8 replaced.
llvm::json::Value jsonText(std::string_view text);
/// Indented, with a last newline.
std::string printJson(const llvm::json::Value &value);

} // namespace hetcheck
