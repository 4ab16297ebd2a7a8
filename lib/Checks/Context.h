// What the checks share: the model, the solver and the report.
#pragma once

#include "hetcheck/Model/Options.h"
#include "hetcheck/Model/Program.h"
#include "hetcheck/Symbolic/Solver.h"

namespace hetcheck {

class Context {
public:
  Context(Program &program, const AnalysisOptions &options);

  Program &program() { return program_; }
  Terms &terms() { return program_.terms; }
  Solver &solver() { return solver_; }
  const MemoryObject &object(ObjectId id) const { return program_.objects[id]; }
  bool isEnabled(std::string_view check) const { return options_.checks.contains(check); }
  /// The symbol that stands for `symbol` in a second work-item; the same on every call.
  Term twinOf(Term symbol);
  /// The run that holds a launch.
  const HostRun &runOf(const Launch &launch) const;

  /// Keeps one finding for each check, place and counterpart, a certain one if there is any.
  /// Those of checks that are switched off are dropped.
  void report(Finding finding);
  /// Also settles the kernel's verdict: faulty for a certain finding that rests on no choice of a
  /// stand-in, else inconclusive.
  void report(const Launch &launch, Finding finding);
  /// The kernel cannot be called proved.
  void doubt(const Launch &launch, std::string reason);
  /// Whether nothing has been held against the launch's kernel so far.
  bool isProved(const Launch &launch) const {
    return verdicts_[launch.kernel].status == KernelStatus::Proved;
  }
  /// Marks a launch whose races and overruns follow from a cause that is reported in their place.
  void explain(const Launch &launch) { explained_.insert(&launch); }
  bool isExplained(const Launch &launch) const { return explained_.contains(&launch); }

  Analysis finish();

private:
  void keep(Finding finding);
  void makeProofsConditional();

  Program &program_;
  const AnalysisOptions &options_;
  Solver solver_;
  std::map<std::tuple<Place, std::string, Place>, Finding> findings_;
  std::vector<KernelVerdict> verdicts_;
  std::set<const Launch *> explained_;
  TermMap<Term> twins_;
};

} // namespace hetcheck
