#include "hetcheck/Checks/Checks.h"

#include "Axes/Axes.h"
#include "Chunks.h"
#include "Context.h"
#include "KernelChecks.h"
#include "Ordering/Ordering.h"

namespace hetcheck {

Analysis check(Program &program, const AnalysisOptions &options) {
  Context context(program, options);
  checkReversedAxes(context);
  checkKernels(context);
  checkOutOfBounds(context);
  checkRectGeometry(context);
  checkOverlappingChunks(context);
  checkUnwrittenRegions(context);
  checkOrdering(context);
  return context.finish();
}

} // namespace hetcheck
