// What --changed-since asks of git.
#pragma once

#include "Planner.h"

namespace hetcheck {

class Changes {
public:
  /// Adds the files of `folder`'s repository that differ from where HEAD branched off `revision`,
  /// whether committed, edited or new.
  llvm::Error addSince(const std::string &revision, const std::string &folder);
  bool canAffect(const Plan &plan) const;

private:
  std::set<std::string> repositories_;
  std::set<std::string> files_;
  /// The last components of the paths that no longer exist.
  std::set<std::string, std::less<>> deletedNames_;
  bool hasHeader_ = false;
  /// Whether a file of the build has changed.
  mutable std::map<const build::Build *, bool> builds_;
};

} // namespace hetcheck
