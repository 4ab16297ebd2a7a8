#include "hetcheck/Checks/Checks.h"

#include "Axes/Axes.h"
#include "Chunks.h"
#include "Context.h"
#include "KernelChecks.h"
#include "Ordering/Ordering.h"

namespace hetcheck {

Analysis check(Program &program, const AnalysisOptions &options,
               const std::function<bool(const Kernel &)> &isWanted) {
  Context context(program, options);
  checkReversedAxes(context);
  checkKernels(context, isWanted);
  checkOutOfBounds(context);
  checkRectGeometry(context);
  checkOverlappingChunks(context);
  checkUnwrittenRegions(context);
  checkOrdering(context);
  return context.finish();
}

} // namespace hetcheck
