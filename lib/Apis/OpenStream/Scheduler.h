// OpenStream's runtime, for one concrete run: it matches windows and runs each task when it is
// ready.
#pragma once

#include "Source.h"
#include "Trace.h"
#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::openstream {

/// Whatever cannot be followed ends the run with LimitReached. The trace then holds what happened
/// up to the last directive, which is still the beginning of a real execution.
class Scheduler {
public:
  explicit Scheduler(ApiContext &api);

  /// Makes a stream of each element of a variable.
  void declare(const clang::VarDecl &variable);
  bool isHandle(Term value) const;
  bool isInTask() const { return current_ != Control; }
  void execute(const Construct &construct);
  /// Runs the tasks that remain.
  Trace finish();
  /// Whether the run ended at something that no choice of sizes changes.
  bool metUnknownCode() const { return metUnknownCode_; }

private:
  /// What a task needs only until it is done.
  struct Activation {
    const Construct *construct = nullptr;
    const clang::FunctionDecl *function = nullptr;
    std::vector<std::pair<const clang::VarDecl *, Term>> variables;
    std::vector<Term> owned;
    /// What its next segment follows.
    std::vector<SegmentId> after;
    std::vector<TaskId> unjoined;
    std::size_t unfilledInputs = 0, unmatchedOutputs = 0;
  };

  // Scheduler.cpp
  [[noreturn]] void giveUp(const std::string &what, const Site *site);
  [[noreturn]] void giveUpForGood(const std::string &what, const Site *site);
  void noteGap(const std::string &what, const Site *site);
  void checkUnconditional();
  void open(const Site *waitSite = nullptr, std::string waitName = {}, bool isPromised = true);
  SegmentId close(Term facts);
  void release(TaskId task);
  void run(TaskId task);
  bool runOne(bool alsoWaiting);
  bool runSurplus(bool onlyChildren);
  void join(const std::vector<TaskId> &tasks, bool atAnyDepth, const Site *site);
  bool isBelow(TaskId task, TaskId ancestor) const;
  TaskId create(const Construct &construct, const Site *site);

  // Windows.cpp
  /// For messages: calls a block of the heap after a variable that points to it.
  void nameAllocation(const clang::VarDecl &variable);
  void capture(TaskId task);
  std::int64_t count(const clang::Expr *expression);
  std::size_t streamOf(const StreamName &name, std::optional<std::int64_t> row);
  std::vector<View> viewsOf(const StreamClause &clause, TaskId task);
  void connect(View view);
  void match(Stream &stream);
  void fill(ViewId consumer);
  void deliver(TaskId task);
  bool isComputed(const View &output);

  ApiContext &api_;
  Trace trace_;
  std::deque<Activation> activations_;
  TaskId current_ = Control;
  /// A task that waits runs on top of its creator's call stack, so it is put off as long as can be.
  std::deque<TaskId> ready_, readyButWaits_;
  std::set<ObjectId> streamVariables_, windows_;
  std::map<Int, std::size_t> streams_;
  /// The machine's own count of directives. It falls behind, or becomes a choice, if the evaluator
  /// undoes one or merges with a path that skipped it.
  Term counter_;
  Int directives_ = 0;
  /// The guard of the last directive.
  Term facts_;
  const Site *lastDirective_ = nullptr;
  bool hasGivenUp_ = false, metUnknownCode_ = false;
};

} // namespace hetcheck::openstream
