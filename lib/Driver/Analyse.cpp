#include "hetcheck/Driver/Analyse.h"

#include "hetcheck/Apis/Apis.h"
#include "hetcheck/Checks/Checks.h"
#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {

Analysis analyse(Unit &unit, const AnalysisOptions &options) {
  Program program;
  Evaluator evaluator(unit, program, options);
  addApis(evaluator);
  evaluator.evaluateUnit();
  Analysis analysis = check(program, options);
  for (KernelVerdict &removed : unit.removedKernels())
    analysis.kernels.push_back(std::move(removed));
  if (options.dumpModel) analysis.modelDump = toString(program);
  return analysis;
}

} // namespace hetcheck
