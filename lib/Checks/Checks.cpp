#include "hetcheck/Checks/Checks.h"

#include "Context.h"
#include "Ordering/Ordering.h"

namespace hetcheck {

Analysis check(Program &program, const AnalysisOptions &options) {
  Context context(program, options);
  checkOrdering(context);
  return context.finish();
}

} // namespace hetcheck
