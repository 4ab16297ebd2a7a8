// The order of target tasks: `nowait`, `depend`, and what waits for them.
#pragma once

#include "Syntax.h"
#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::openmp {

/// The transfers and the kernel of one directive, which follow each other.
class TargetTask {
public:
  /// `pool` is the out-of-order queue of its parent's children.
  TargetTask(ApiContext &api, const Directive &directive, Term pool);

  void add(Command command);
  /// Passes its dependences on, even if it has nothing to do.
  void finish();

private:
  ApiContext &api_;
  const Directive &directive_;
  Command common_;
  bool isEmpty_ = true;
};

class Tasks {
public:
  explicit Tasks(ApiContext &api) : api_(api) {}

  TargetTask start(const Directive &directive);
  /// A copy that a runtime call defers. With `isOrdered` it may depend on any other task.
  void defer(Command copy, bool isOrdered);
  /// How many deferred tasks there have been.
  unsigned deferred() const { return deferred_; }

  /// A host task runs at once, when what it depends on has ended.
  void runTask(const Directive &directive, llvm::function_ref<void()> body);
  void runGroup(llvm::function_ref<void()> body);
  void runParallel(llvm::function_ref<void()> body);
  void taskwait(const Directive &directive);
  void barrier();
  /// For a construct that may or may not wait for the current task's children.
  void mayWait(const Directive &directive);

private:
  /// Positions in `pools_`.
  struct Scope {
    /// Where new tasks go.
    std::size_t pool = 0;
    /// All that hold children of the current task.
    std::vector<std::size_t> children{0};
    /// The first that belongs to the innermost parallel region.
    std::size_t team = 0;
  };
  void waitFrom(std::string name, std::size_t first);
  void waitForChildren(const Directive &directive, bool isPromised);
  void waitForDependences(const Directive &directive);

  ApiContext &api_;
  /// Each is null until it gets a task.
  std::vector<Term> pools_{Term()};
  Scope scope_;
  unsigned deferred_ = 0;
};

} // namespace hetcheck::openmp
