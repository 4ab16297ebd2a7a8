// The order of target tasks: `nowait`, `depend`, and what waits for them.
#pragma once

#include "Directives/Offloads.h"

#include <clang/AST/StmtOpenMP.h>

namespace hetcheck::openmp {

using Directive = clang::OMPExecutableDirective;

class Tasks : public directives::Scheduler {
public:
  explicit Tasks(ApiContext &api) : api_(api) {}

  directives::Work start(const directives::Directive &lowered) override;
  void runDataRegion(const directives::Directive &lowered,
                     llvm::function_ref<void()> body) override;
  /// A copy that a runtime call defers. With `isOrdered` it may depend on any other task.
  void defer(Command copy, bool isOrdered);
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
  /// How many deferred tasks there have been.
  unsigned deferred_ = 0;
};

} // namespace hetcheck::openmp
