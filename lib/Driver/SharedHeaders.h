// Decides which preambles are worth precompiling, and has workers do it.
#pragma once

#include "Cache.h"
#include "Workers.h"
#include "hetcheck/Frontend/Compilation.h"

#include <set>
#include <span>

namespace hetcheck {

class SharedHeaders {
public:
  /// Takes a command's position and its precompiled header, if there is one.
  using Consumer = std::function<void(std::size_t, std::shared_ptr<const CacheEntry>)>;

  SharedHeaders(Cache &cache, Workers &workers);

  /// For files that are read again and again: every header is worth building, and stays in memory.
  void keepAll(const SharedHeaders &earlier);

  /// Calls `consumer` once for each command: now, or while the workers run.
  void provide(std::span<const Compilation *const> commands, const Consumer &consumer);

  /// For a worker that links another source: a header that is at hand, or that it makes itself once
  /// other sources want it too. Null if there is none.
  std::shared_ptr<const CacheEntry> obtain(const Compilation &command);

private:
  struct Group {
    Compilation command;
    std::vector<std::size_t> users;
  };
  using Groups = std::map<std::string, Group>;

  /// With its key, and no users.
  Groups::value_type groupOf(const Compilation &command);
  void join(Groups &groups, const Compilation &command, std::size_t user);
  /// Whether the same files are likely to be read again soon.
  bool isEdit() const;
  /// Whether to build a header that goes beyond the common list of `commonKey`.
  bool ownListPays(const std::string &key, const Group &group, const std::string &commonKey,
                   const Groups &common);
  /// Counts one more edit that could use the header, in the cache.
  bool isAskedOften(const std::string &key);
  void hand(const std::string &key, std::optional<CacheEntry> entry, const Group &group,
            const Consumer &consumer);
  /// False if the header is neither in the cache nor worth building.
  bool supply(const std::string &key, const Group &group, bool isWorthBuilding,
              const Consumer &consumer);
  bool canShadowLibrary(const std::string &folder, const Compilation &command);

  Cache &cache_;
  Workers &workers_;
  std::string identity_;
  /// In a worker, those that it has used. With no cache also those of the common lists, which are
  /// few.
  std::map<std::string, std::shared_ptr<const CacheEntry>> kept_;
  /// The common lists that some file has asked for.
  std::set<std::string> wanted_;
  /// How many linked sources have asked for each header that goes beyond a common list.
  std::map<std::string, std::size_t> asked_;
  bool keepsAll_ = false, isLargeRun_ = false;
  std::map<std::pair<std::string, std::vector<std::string>>, bool> shadows_;
};

} // namespace hetcheck
