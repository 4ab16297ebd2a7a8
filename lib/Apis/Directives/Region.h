// Runs an offloaded region as one work-item.
//
// Code outside the parallel regions belongs to a team's first thread. Every work-item runs it, so
// that each knows the values that it computes, but only the first one's accesses count.
#pragma once

#include "Items.h"
#include "Layout.h"
#include "LoopNest.h"

namespace hetcheck::directives {

class Region {
public:
  /// Within a launch that has the sizes of `layout`.
  Region(ApiContext &api, const Layout &layout) : api_(api), layout_(layout) {}

  void run(const Directive &target);
  /// Runs a directive that is met in the region.
  void execute(const Directive &directive);
  /// Runs a plain loop if threads share its counter, and otherwise returns false.
  bool executeWithSharedCounter(const clang::ForStmt &loop);

  Term threadNumber();
  Term threadCount();
  Term teamNumber();
  Term teamCount();

private:
  /// A variable of a `reduction`, `lastprivate` or `linear` clause.
  struct Result {
    Item original;
    bool isReduction = false;
    bool reducesOverTeams = false;
  };
  struct Linear {
    Term address, start, step;
    ScalarType type;
  };
  /// Those who share out a loop.
  struct Workers {
    /// x first.
    std::vector<Term> ids;
    /// How many there are if they take the iterations in turn; else null.
    Term count;
    /// Whether this work-item is one of them.
    Term takesPart;
  };

  // Region.cpp
  void executeConstruct(const Directive &directive);
  void executeWork(const Directive &directive, const Role &role, std::span<const Linear> linear);
  void executeAlone(const clang::Stmt *body, Term thread);
  void executeSections(const Directive &directive);
  void executeCritical(const Directive &directive);
  void executeUnknown(const Directive &directive);
  void doubtCarriedScalars(const Directive &directive);
  void share(const Directive &directive, Space space);
  std::vector<Result> privatiseResults(const Directive &directive, Bindings &bindings,
                                       std::vector<Linear> &linear);
  void deliver(const Result &result, const Role &role);
  void excludeWithinTeam(Term racesBetweenTeams, llvm::function_ref<void()> body);
  Term isThread(Term number);
  /// A number up to `most` that the runtime chooses, anew for each team, construct and round.
  Term anyChoice(Int most);
  bool hasThreads() const { return nesting_.inParallel && api_.launch()->hasGroups; }

  // Worksharing.cpp
  Workers workersFor(const Directive &directive, const Role &role, std::size_t depth);
  /// Whether each iteration goes to the thread that had it in the region's first shared loop.
  bool keepsThreads(const Directive &directive, const LoopNest &nest, Term count);
  void shareOut(const Directive &directive, const Role &role, std::span<const Linear> linear);

  ApiContext &api_;
  const Layout &layout_;
  Nesting nesting_;
  /// Whether the innermost parallel region has one thread.
  bool isSerial_ = true;
  /// The orders of the steps between which the threads ran.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> parallelSteps_;
  std::optional<std::string> criticalName_;
  /// The chunk size and the number of iterations of the first loop with a static schedule.
  std::optional<std::pair<Term, Term>> staticSchedule_;
};

/// Runs an `atomic` construct in a kernel.
void executeAtomic(ApiContext &api, const Directive &directive);

} // namespace hetcheck::directives
