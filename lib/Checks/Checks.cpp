#include "hetcheck/Checks/Checks.h"

#include "Context.h"

namespace hetcheck {

Analysis check(Program &program, const AnalysisOptions &options) {
  Context context(program, options);
  return context.finish();
}

} // namespace hetcheck
