// How the result for one source depends on other files, and bears on theirs.
#pragma once

#include "LinkGraph.h"

namespace hetcheck {

/// A function or kernel that a run starts in.
struct EntryPoint {
  Place place;
  std::string name;
  auto operator<=>(const EntryPoint &) const = default;
};

struct Linkage {
  std::map<Question, LinkGraph::Paths> answers;
  /// The other sources that were parsed, each with the key of its plan.
  std::map<std::string, std::string> sources;
  /// Those, the kernel files that were loaded, and their headers.
  std::set<std::string> files;
  /// As in Program.
  std::set<Place> called;
  std::set<std::string> unfollowed;
  /// By kernel: the entry points that lead to its launches. A kernel that is missing here has a
  /// verdict that no caller can replace.
  std::map<Place, std::set<EntryPoint>> entries;
  /// The kernels with a launch whose sizes or pointers the host code lost.
  std::set<Place> lost;
  /// By header: the stamp of its code, and by line which of its lines of code the result names.
  std::map<std::string, std::pair<Stamp, std::map<unsigned, unsigned>>> code;
  /// Tokens parsed and terms made, in all sources and readings.
  std::size_t work = 0;
  /// Parse errors in all of them, mended or not.
  std::size_t errors = 0;
};

} // namespace hetcheck
