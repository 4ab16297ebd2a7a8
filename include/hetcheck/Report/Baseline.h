// The findings that a project has accepted for now.
#pragma once

#include "hetcheck/Report/Report.h"

#include <llvm/Support/JSON.h>

#include <set>

namespace hetcheck {

struct Baseline {
  std::set<std::string> fingerprints;
};

/// Has no line numbers or messages, so that it changes only when the findings do.
llvm::json::Value baselineOf(const Report &report);
bool fromJSON(const llvm::json::Value &value, Baseline &baseline, llvm::json::Path path);

} // namespace hetcheck
