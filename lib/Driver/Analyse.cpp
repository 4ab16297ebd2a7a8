#include "hetcheck/Driver/Analyse.h"

namespace hetcheck {

Analysis analyse(Unit &, const AnalysisOptions &) {
  Analysis result;
  result.gaps.emplace_back("no check is implemented");
  return result;
}

} // namespace hetcheck
