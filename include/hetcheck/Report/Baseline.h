// The findings and the coverage that a project has accepted for now.
#pragma once

#include "hetcheck/Report/Report.h"

#include <llvm/Support/JSON.h>

#include <map>
#include <set>

namespace hetcheck {

struct Baseline {
  /// Gives a report's path as every checkout would spell it.
  using PathSpeller = std::function<std::string(const std::string &)>;

  std::set<std::string> fingerprints;
  std::set<std::string> partialFiles;
  /// By file and name, which several may share.
  std::map<std::pair<std::string, std::string>, std::multiset<KernelStatus>> kernels;

  /// Hides the known findings, and tells the report what is known of its coverage.
  void applyTo(Report &report, const PathSpeller &spell) const;
};

/// Has no line numbers or messages, so that it changes only when the results do.
llvm::json::Value baselineOf(const Report &report, const Baseline::PathSpeller &spell);
bool fromJSON(const llvm::json::Value &value, Baseline &baseline, llvm::json::Path path);

} // namespace hetcheck
