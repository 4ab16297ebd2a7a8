// OpenACC's activity queues: `async` and `wait`.
#pragma once

#include "Directives/Offloads.h"

#include <clang/AST/StmtOpenACC.h>

namespace hetcheck::openacc {

/// The values of `acc_async_noval` and `acc_async_sync`.
inline constexpr Int DefaultQueue = -1, NoQueue = -2;

class Queues : public directives::Scheduler {
public:
  explicit Queues(ApiContext &api);

  directives::Work start(const directives::Directive &directive) override;
  directives::Work start(Term number, clang::SourceLocation location = {});
  void execute(const clang::OpenACCWaitConstruct &directive);
  /// The queue `waiter`, or the host for NoQueue, waits for the queues in `numbers`; for all of
  /// them if there are none.
  void wait(std::string_view name, std::span<const Term> numbers, Term waiter);
  /// For a call that says whether they are done, which may be why the program goes on.
  void test(std::string_view name, std::span<const Term> numbers);
  Term defaultNumber();
  void setDefaultNumber(Term number);

private:
  Term queueOf(Term number);
  Term numberOf(const clang::OpenACCConstructStmt &directive);
  void wait(std::string_view name, llvm::ArrayRef<clang::Expr *> numbers, Term waiter);
  Wait waitFor(std::string_view name, std::span<const Term> numbers);

  ApiContext &api_;
  /// Queues are told apart by their offsets from this. It holds the default's number plus 1.
  Term base_;
  /// The numbers that work has been given to.
  std::vector<Term> used_;
};

} // namespace hetcheck::openacc
