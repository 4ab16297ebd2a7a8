// Work with no `async` blocks the host, and follows nothing but what the host has waited for.
#include "Queues.h"

namespace hetcheck::openacc {
using namespace clang;
namespace {

constexpr Advice Repairs{
    "add '#pragma acc wait' for its queue before this, or remove 'async'",
    "put both on one queue, or give this a 'wait' clause for the other's",
    "use 'copy' or 'copyout' for the data, or add '#pragma acc update self' before this",
    Advice::Library::OpenAcc};

} // namespace

Queues::Queues(ApiContext &api) : api_(api) {}

Term Queues::defaultNumber() { return base_ ? api_.peek(base_) - 1 : api_.constant(DefaultQueue); }

void Queues::setDefaultNumber(Term number) {
  queueOf(number);
  api_.poke(base_, number + 1);
}

Term Queues::queueOf(Term number) {
  if (!base_) base_ = api_.newState("the queues");
  return base_ + ite(eq(number, api_.constant(DefaultQueue)), defaultNumber(), number) - NoQueue;
}

Term Queues::numberOf(const OpenACCConstructStmt &directive) {
  for (const OpenACCClause *clause : directive.clauses())
    if (const auto *async = dyn_cast<OpenACCAsyncClause>(clause))
      return async->hasIntExpr() ? api_.value(async->getIntExpr()) : api_.constant(DefaultQueue);
  return api_.constant(NoQueue);
}

directives::Work Queues::start(Term number, SourceLocation location) {
  const Term queue = queueOf(number);
  if (!number.is(NoQueue) && !llvm::is_contained(used_, number)) used_.push_back(number);
  api_.emit(NewQueue{queue, api_.constant(1), {}});
  return {api_,
          {.queue = queue, .blocks = eq(number, api_.constant(NoQueue)), .advice = &Repairs},
          location};
}

directives::Work Queues::start(const directives::Directive &directive) {
  const auto &source = *cast<OpenACCConstructStmt>(directive.statement);
  const Term number = numberOf(source);
  api_.setLocation(directive.location());
  for (const OpenACCClause *clause : source.clauses())
    if (const auto *awaited = dyn_cast<OpenACCWaitClause>(clause))
      wait("the 'wait' clause",
           awaited->hasExprs() ? awaited->getQueueIdExprs() : ArrayRef<Expr *>(), number);
  api_.setLocation(directive.location());
  return start(number, directive.location());
}

void Queues::execute(const OpenACCWaitConstruct &directive) {
  const Term waiter = numberOf(directive);
  api_.setLocation(directive.getBeginLoc());
  wait("'acc wait'", directive.getQueueIdExprs(), waiter);
}

void Queues::wait(std::string_view name, ArrayRef<Expr *> numbers, Term waiter) {
  std::vector<Term> values;
  for (const Expr *number : numbers) values.push_back(api_.value(number));
  wait(name, std::span<const Term>(values), waiter);
}

Wait Queues::waitFor(std::string_view name, std::span<const Term> numbers) {
  Wait wait{std::string(name), numbers.empty() ? Wait::Kind::Device : Wait::Kind::Queue};
  for (const Term number : numbers) {
    wait.handles.push_back(queueOf(number));
    api_.emit(NewQueue{wait.handles.back(), api_.constant(1), {}});
  }
  return wait;
}

void Queues::wait(std::string_view name, std::span<const Term> numbers, Term waiter) {
  const auto onQueue = [&] {
    Command join{.name = std::string(name), .queue = queueOf(waiter)};
    for (const Term number : numbers.empty() ? std::span<const Term>(used_) : numbers) {
      // The queues of a loop that has ended cannot be named.
      if (numbers.empty() && number.has(trait::Counter)) return test(name, {});
      join.after.push_back(api_.newHandle("event"));
      api_.emit(NewQueue{queueOf(number), api_.constant(1), {}});
      api_.emit(Command{.name = join.name, .queue = queueOf(number), .event = join.after.back()});
    }
    api_.emit(NewQueue{join.queue, api_.constant(1), {}});
    api_.emit(std::move(join));
  };
  api_.branch(
      eq(waiter, api_.constant(NoQueue)), [&] { api_.emit(waitFor(name, numbers)); }, onQueue);
}

void Queues::test(std::string_view name, std::span<const Term> numbers) {
  Wait wait = waitFor(name, numbers);
  wait.isPromised = false;
  api_.emit(std::move(wait));
}

} // namespace hetcheck::openacc
