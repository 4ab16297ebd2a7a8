#include "hetcheck/Checks/Checks.h"

#include "EachCheck.h"
#include "hetcheck/Verdict/Stated.h"

namespace hetcheck {
namespace {

/// A kernel is not proved by never running. If no input leads to any of its launches, the first is
/// checked as if the host got there.
void reachEveryKernel(Program &program, Solver &solver) {
  std::set<std::size_t> reached;
  for (const Launch &launch : program.launches)
    if (!reached.contains(launch.kernel) && !solver.refutes(launch.hostGuard))
      reached.insert(launch.kernel);
  for (Launch &launch : program.launches)
    if (reached.insert(launch.kernel).second) launch.hostGuard = program.terms.constant(1);
}

} // namespace

Analysis check(Program &program, const AnalysisOptions &options,
               const std::function<bool(const Kernel &)> &isWanted, const std::set<Place> &watched,
               SolverCache &cache) {
  assumeStated(program, options);
  CheckContext context(program, options, watched, cache);
  checkReversedAxes(context);
  std::vector<Term> guards;
  for (const Launch &launch : program.launches) guards.push_back(launch.hostGuard);
  reachEveryKernel(program, context.solver());
  checkLaunches(context, isWanted);
  for (std::size_t index = 0; index < guards.size(); ++index)
    program.launches[index].hostGuard = guards[index];
  checkOutOfBounds(context);
  checkRectGeometry(context);
  checkOverlappingChunks(context);
  checkUnwrittenRegions(context);
  checkTimelines(context);
  return context.ledger().finish();
}

} // namespace hetcheck
