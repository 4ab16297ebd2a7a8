// What all questions about a model share: the model and the solver.
#pragma once

#include "hetcheck/Model/Program.h"
#include "hetcheck/Symbolic/Solver.h"

namespace hetcheck {

class HappensBefore;

class Context {
public:
  Context(Program &program, SolverCache &cache);
  ~Context();

  const Program &program() const { return program_; }
  Terms &terms() { return program_.terms; }
  Solver &solver() { return solver_; }
  const MemoryObject &object(ObjectId id) const { return program_.objects[id]; }
  /// The symbol that stands for `symbol` in a second work-item; the same on every call.
  Term twinOf(Term symbol);
  /// The symbol for a position whose lowest digit is `id`; the same on every call.
  Term positionOf(Term id);
  /// It stands until that of another launch is asked for.
  HappensBefore &orderOf(const Launch &launch);
  /// See plausibleBlockSize().
  const std::array<Int, 3> &plausibleBlockOf(const Launch &launch);
  /// The run that holds a launch.
  const HostRun &runOf(const Launch &launch) const;
  /// When the host makes the launch in this round of its loops or in the first. A size that ends a
  /// loop early leaves its launches alive.
  Term anyRoundOf(const Launch &launch) const;
  /// Equal for launches that differ only in which allocations they are given, if those have one
  /// space and one size. Such launches have the same faults.
  std::vector<std::uint32_t> keyOf(const Launch &launch) const;

private:
  Program &program_;
  Solver solver_;
  TermMap<Term> twins_, positions_;
  std::map<const Launch *, std::array<Int, 3>> plausibleBlocks_;
  std::unique_ptr<HappensBefore> order_;
};

} // namespace hetcheck
