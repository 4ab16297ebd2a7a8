// A project's outlines, kept from one run to the next, so that a run lexes only what was edited.
#pragma once

#include "Cache.h"
#include "hetcheck/Frontend/Outline.h"

#include <map>

namespace hetcheck {

class KeptOutlines {
public:
  /// With no folder it keeps nothing.
  KeptOutlines(const std::string &cacheFolder, const std::string &root);

  Outline of(const std::string &text);
  /// Replaces the cache's outlines with those that were asked for, if any of them was new.
  void store() const;

private:
  Cache cache_;
  std::string key_;
  std::optional<CacheEntry> entry_;
  /// Encoded, by the stamp of the text. The first point into `entry_`.
  std::map<Stamp, llvm::StringRef> found_;
  std::map<Stamp, std::string> used_;
  bool hasNew_ = false;
};

} // namespace hetcheck
