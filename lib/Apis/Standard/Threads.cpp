// Threads of the host. One runs to its end where it is started, which is one order that the program
// must be right for, unless the thread waits for another. The first word of a thread or a future is
// a handle.
#include "Standard.h"

#include <llvm/ADT/ScopeExit.h>

namespace hetcheck {
using namespace clang;
namespace {

/// The value of std::launch::deferred.
constexpr Int Deferred = 2;
/// The word behind a handle that is set while its task waits to be asked for its result.
constexpr Int IsDeferred = 0;

struct Thread {
  /// What it runs, and the arguments for that.
  std::vector<Argument> given;
  /// False if it waits for another thread, or could not be run to its end.
  bool isFollowed = true;
  /// A scalar, or the address of an aggregate.
  Term result;
};

struct Threads {
  TermMap<Thread> byHandle;
  /// The handles of those that are running, the innermost last.
  std::vector<Term> running;
};

/// Threads that wait for each other may change what they share at any time.
void loseShared(ApiContext &api, const Thread &thread) {
  Call unknown{api};
  unknown.resultType = api.context().VoidTy;
  for (const Argument &argument : thread.given)
    unknown.arguments.push_back({argument.term, api.context().VoidPtrTy});
  api.opaque(unknown);
}

/// The first of `arguments` is what it runs. Returns its handle.
Term prepare(ApiContext &api, std::span<const Argument> arguments, QualType resultType = {}) {
  const Term handle = api.newHandle("thread");
  Thread &thread = api.shared<Threads>().byHandle[handle];
  for (const Argument &argument : arguments) thread.given.push_back(keep(api, argument));
  if (!resultType.isNull() && resultType->isRecordType())
    thread.result = api.allocateTyped(Space::Pageable, "result", resultType, Fill::Lost);
  return handle;
}

/// False if it does not get to its end.
bool run(ApiContext &api, Thread &thread) {
  const std::optional<Term> value =
      invoke(api, thread.given.front(), std::span(thread.given).subspan(1), thread.result);
  if (value && *value) thread.result = *value;
  return value && api.isLive();
}

Term start(ApiContext &api, Term handle) {
  auto &threads = api.shared<Threads>();
  Thread &thread = threads.byHandle.at(handle);
  bool hasEnded = false;
  threads.running.push_back(handle);
  const llvm::scope_exit leave([&] { threads.running.pop_back(); });
  api.runThread([&] { hasEnded = run(api, thread); });
  thread.isFollowed &= hasEnded;
  if (!thread.isFollowed) loseShared(api, thread);
  return handle;
}

/// Null unless the thread was followed, so that joining it does nothing more.
const Thread *join(ApiContext &api, Term handle) {
  TermMap<Thread> &threads = api.shared<Threads>().byHandle;
  const auto found = threads.find(assuming(handle, api.guard()));
  if (found == threads.end()) return nullptr;
  Thread &thread = found->second;
  api.branch(api.peek(found->first + IsDeferred), [&] {
    api.poke(found->first + IsDeferred, api.constant(0));
    thread.isFollowed &= run(api, thread);
  });
  if (!thread.isFollowed) loseShared(api, thread);
  return thread.isFollowed ? &thread : nullptr;
}

/// A call that may wait for another thread. It goes on to the next model.
Outcome synchronise(Call &call) {
  auto &threads = call.api.shared<Threads>();
  if (call.api.launch() || threads.running.empty()) return {};
  Thread &thread = threads.byHandle.at(threads.running.back());
  thread.isFollowed = false;
  loseShared(call.api, thread);
  return {};
}

Outcome constructThread(Call &call) {
  if (call.api.launch()) return {};
  call.api.poke(call.self,
                call.size() == 0 ? call.api.constant(0)
                                 : start(call.api, prepare(call.api, call.arguments)),
                PointerType);
  return Done;
}

Outcome startTask(Call &call) {
  const bool hasPolicy = call.size() > 0 && call.arguments[0].type->isEnumeralType();
  if (!call.result || call.size() <= std::size_t(hasPolicy)) return {};
  if (hasPolicy && !call.value(0).isConstant()) return {};
  const QualType result = ApiContext::typeArgument(call.resultType, 0);
  const Term handle = prepare(call.api, std::span(call.arguments).subspan(hasPolicy), result);
  call.api.poke(call.result, handle, PointerType);
  if (hasPolicy && call.value(0).is(Deferred))
    call.api.poke(handle + IsDeferred, call.api.constant(1));
  else
    start(call.api, handle);
  return Done;
}

Outcome callOnce(Call &call) {
  ApiContext &api = call.api;
  if (call.size() < 2) return {};
  bool isFollowed = true;
  api.branch(negation(api.peek(call.address(0), IntType)), [&] {
    api.poke(call.address(0), api.constant(1), IntType);
    isFollowed = invoke(api, call.arguments[1], std::span(call.arguments).subspan(2)).has_value();
  });
  return isFollowed ? Done : std::nullopt;
}

Outcome joinObject(Call &call) {
  ApiContext &api = call.api;
  const Thread *thread = join(api, api.peek(call.self, PointerType));
  if (!thread) return synchronise(call);
  if (call.name != "get" || !thread->result) return Done;
  if (call.result)
    api.copyContents(call.result, thread->result, api.constant(api.sizeOf(call.resultType)));
  return thread->result;
}

} // namespace

void addThreads(ApiContext &api) {
  api.on("std::condition_variable::* std::condition_variable_any::* std::mutex::* "
         "std::recursive_mutex::* "
         "std::shared_mutex::* std::lock_guard::* std::unique_lock::* std::scoped_lock::* "
         "std::shared_lock::* "
         "std::atomic::* std::atomic_flag::* std::atomic_ref::* std::counting_semaphore::* "
         "std::latch::* "
         "std::barrier::* std::shared_future::*  "
         "std::this_thread::sleep_for std::this_thread::yield sleep usleep nanosleep sched_yield "
         "sem_wait "
         "pthread_mutex_* pthread_cond_* pthread_rwlock_* pthread_spin_* pthread_barrier_*",
         synchronise);
  api.on("std::thread::(constructor) std::jthread::(constructor)", constructThread);
  api.on("std::async", startTask);
  api.on("std::thread::join std::jthread::join std::future::get std::future::wait", joinObject);
  api.on("std::jthread::(destructor) std::future::(destructor)", [](Call &call) {
    // A deferred task that nobody has asked never runs.
    const Term handle = call.api.peek(call.self, PointerType);
    if (call.api.peek(handle + IsDeferred).is(0)) join(call.api, handle);
    return Done;
  });
  api.on("std::future::wait_for std::future::wait_until", [](Call &call) -> Outcome {
    const TermMap<Thread> &threads = call.api.shared<Threads>().byHandle;
    const auto found = threads.find(call.api.peek(call.self, PointerType));
    return found != threads.end() && found->second.isFollowed ? call.api.lost(IntType)
                                                              : synchronise(call);
  });
  api.on("std::thread::joinable",
         [](Call &call) { return call.api.isSet(call.api.peek(call.self, PointerType)); });
  api.on("std::once_flag::(constructor)",
         [](Call &call) { return call.api.poke(call.self, call.api.constant(0), IntType), Done; });
  api.on("std::call_once", callOnce);
  api.on("pthread_create", [](Call &call) -> Outcome {
    if (call.size() != 4 || call.api.launch()) return {};
    call.api.store(call.value(0), PointerType,
                   start(call.api, prepare(call.api, std::span(call.arguments).subspan(2))));
    return call.api.constant(0);
  });
  api.on("pthread_join", [](Call &call) -> Outcome {
    const Thread *thread = join(call.api, call.value(0));
    if (!thread || !thread->result) return synchronise(call);
    call.api.branch(call.api.isSet(call.value(1)),
                    [&] { call.api.store(call.value(1), PointerType, thread->result); });
    return call.api.constant(0);
  });
}

} // namespace hetcheck
