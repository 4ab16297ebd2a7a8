// Which files a run is about.
#pragma once

#include "Linking/LinkGraph.h"

namespace hetcheck {

/// The sources outside a selection whose calls lead to one of its files.
struct OutsideCallers {
  static constexpr std::size_t Limit = 8;
  /// The nearest, then the nearest `main`, which covers those between, then the others.
  std::vector<std::string> files;
  bool hasMore = false;
};

struct Selection {
  /// Parsed on their own.
  std::vector<Plan> units;
  /// Headers, and sources that other sources include: parsed only if no unit goes through them.
  std::vector<Plan> included;
  /// Sources outside the selection whose calls lead into it.
  std::vector<Plan> callers;
  std::map<std::string, OutsideCallers> outside;
  /// The files that the run is about, and those of them that were named one by one, have changed or
  /// include such a header.
  std::set<std::string> files, edited;
  /// Files that need no parse, or allow none.
  std::vector<FileVerdict> settled;

  /// Kernels that no parse will analyse.
  std::vector<KernelVerdict> unread;
};

llvm::Expected<Selection> selectFiles(const Settings &settings, Planner &planner, LinkGraph &graph);

} // namespace hetcheck
