// The results of the solver's long searches, by the shape of their queries. An edit leaves most of
// a file's queries as they were, and the instances of a template share theirs.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace hetcheck {

/// It only saves time: the solver gives the same answers, and counts the same work, without it.
class SolverCache {
public:
  using Key = std::array<std::uint64_t, 2>;

  /// Null if there is none.
  const std::string *find(const Key &key);
  const std::string &add(const Key &key, std::string result);

  /// The results that were added or found since the last call, and a bounded number of those that
  /// were loaded since. Empty if none was added.
  std::string save();
  /// Takes in what `save` gave in this build of the program.
  void load(std::string_view saved);

private:
  enum class Use : std::uint8_t { None, Loaded, Needed };
  struct Entry {
    std::string result;
    Use use = Use::None;
  };

  std::map<Key, Entry> entries_;
  bool hasGrown_ = false;
};

} // namespace hetcheck
