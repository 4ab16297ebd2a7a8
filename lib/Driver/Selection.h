// Which files a run is about.
#pragma once

#include "Planner.h"

namespace hetcheck {

struct Selection {
  /// Parsed on their own.
  std::vector<Plan> units;
  /// Headers, and sources that other sources include: parsed only if no unit goes through them.
  std::vector<Plan> included;
  /// Files that need no parse, or allow none.
  std::vector<FileVerdict> settled;
  /// Kernels that no parse will analyse.
  std::vector<KernelVerdict> unread;
};

llvm::Expected<Selection> selectFiles(const Settings &settings, Planner &planner);

} // namespace hetcheck
