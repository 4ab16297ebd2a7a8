// Barriers in shared memory, as `cuda::barrier`, as `cuda::ptx` and as CUDA's C primitives have
// them.
#include "Cuda.h"

namespace hetcheck {
using namespace clang;
namespace {

using Kind = Sync::Kind;

/// A `cuda::barrier` that counts the whole block, and that its threads only ever pass together, is
/// `__syncthreads()`. The clocks show that for any size of block and any number of rounds.
class WholeBlock {
public:
  void noteSetUp(ApiContext &api, Term address, Term count) {
    const bool isWhole = count == api.launch()->groupSize() && address.isConstant();
    uses_[api.objectIdOf(address)].isWhole &= isWhole;
  }

  /// Whether the barrier is still such a one after this step.
  bool admits(ApiContext &api, Term address, Kind kind, Term amount) {
    const auto found = uses_.find(api.objectIdOf(address));
    if (found == uses_.end()) return false;
    Use &use = found->second;
    const std::size_t accesses = api.launch()->accesses.size();
    if (kind == Kind::Track) return use.isWhole;
    use.isWhole &=
        !api.guard().has(trait::Item) &&
        (kind == Kind::Arrive ? amount.is(1) && !use.arrival
                              : kind == Kind::Wait && !amount && use.arrival == accesses);
    // The arrival is itself an access.
    use.arrival = kind == Kind::Arrive ? std::optional(accesses + api.isLive()) : std::nullopt;
    return use.isWhole;
  }

private:
  struct Use {
    bool isWhole = true;
    /// How many accesses there were after an arrival that has had no wait yet.
    std::optional<std::size_t> arrival;
  };
  std::map<ObjectId, Use> uses_;
};

void use(Call &call, Term barrier, Kind kind, Term amount = {}) {
  ApiContext &api = call.api;
  const bool isCounted = api.shared<WholeBlock>().admits(api, barrier, kind, amount);
  const std::string name = call.name.str() + "()";
  api.syncAt(barrier, kind, name, amount, isCounted);
  if (!isCounted || kind != Kind::Wait) return;
  const auto copy = llvm::find_if(llvm::reverse(api.launch()->accesses), [](const Access &access) {
    return access.flight == Flight::Copy;
  });
  if (copy != api.launch()->accesses.rend() &&
      llvm::any_of(api.launch()->syncs, [&](const Sync &sync) {
        return sync.kind == Kind::Track && sync.object == api.objectIdOf(barrier) &&
               sync.order > copy->order && assuming(sync.guard, copy->guard).is(1);
      }))
    api.settleCopies();
  // Unlike __syncthreads(), it waits for the threads that have returned too.
  api.gather(name);
}

Outcome resultOf(Call &call) {
  return call.resultType->isVoidType() || call.result
             ? Done
             : call.api.lost(call.api.scalarType(call.resultType));
}

Outcome initialise(Call &call) {
  ApiContext &api = call.api;
  if (call.size() < 2 || !call.arguments[0].type->isPointerType() ||
      (call.size() > 2 && !api.className(call.arguments[2].type).ends_with("empty_completion")))
    return {};
  api.shared<WholeBlock>().noteSetUp(api, call.value(0), call.value(1));
  api.syncAt(call.value(0), Kind::Initialise, call.name.str() + "()", call.value(1), true);
  return Done;
}

Outcome member(Call &call) {
  ApiContext &api = call.api;
  const StringRef name = call.name;
  const Term one = api.constant(1);
  const auto wait = [&] {
    use(call, call.self, Kind::Wait, name.contains("parity") ? call.value(0) : Term());
  };
  if (name.starts_with("try_wait")) return api.tryWait(wait);
  if (name == "arrive")
    use(call, call.self, Kind::Arrive, call.value(0));
  else if (name == "arrive_and_wait" || name == "arrive_and_drop")
    use(call, call.self, name.ends_with("drop") ? Kind::Drop : Kind::Arrive, one);
  else if (!name.starts_with("wait"))
    return {};
  if (name.contains("wait")) wait();
  return resultOf(call);
}

/// The barrier is the first pointer among the arguments, and the next one is the amount.
Outcome primitive(Call &call) {
  ApiContext &api = call.api;
  const auto at = static_cast<std::size_t>(
      llvm::find_if(call.arguments,
                    [](const Argument &each) { return each.type->isPointerType(); }) -
      call.arguments.begin());
  if (at == call.size()) return {};
  const StringRef verb = call.name.split("mbarrier_").second;
  const Term barrier = call.value(at);
  const Term amount = at + 1 < call.size() ? call.value(at + 1) : api.constant(1);
  if (verb == "init") return initialise(call);
  if (verb.contains("wait"))
    return api.tryWait(
        [&] { use(call, barrier, Kind::Wait, verb.contains("parity") ? amount : Term()); });
  if (call.name.starts_with("cp_async") || call.name == "__pipeline_arrive_on") {
    use(call, barrier, Kind::Track, api.constant(verb.ends_with("noinc")));
    return Done;
  }
  const bool expects = verb.ends_with("expect_tx");
  if (expects) use(call, barrier, Kind::Expect, amount);
  if (verb.starts_with("arrive"))
    use(call, barrier, verb.contains("drop") ? Kind::Drop : Kind::Arrive,
        expects ? api.constant(1) : amount);
  else if (!expects && verb != "inval")
    return {};
  return resultOf(call);
}

/// `barrier_arrive_tx(barrier, arrivals, bytes)` and `barrier_expect_tx(barrier, bytes)`.
Outcome transaction(Call &call) {
  use(call, call.address(0), Kind::Expect, call.value(call.size() - 1));
  if (call.size() == 3) use(call, call.address(0), Kind::Arrive, call.value(1));
  return resultOf(call);
}

/// The copies so far complete on the barrier that is the last argument.
Outcome track(Call &call) {
  if (call.size() == 0 || call.className(call.size() - 1) != "cuda::barrier") return {};
  if (call.name == "memcpy_async") {
    if (call.size() != 4 && (call.size() != 5 || !rankInGroup(call, 0))) return {};
    startCopyOf(call, call.size() - 4);
  }
  use(call, call.address(call.size() - 1), Kind::Track, call.api.constant(0));
  return resultOf(call);
}

} // namespace

void addBarrierObjects(ApiContext &api) {
  const auto on = [&](StringRef names, const Handler &handler) {
    api.on(names, inKernels(handler));
  };
  on("cuda::init", initialise);
  on("cuda::barrier::*", member);
  on("cuda::ptx::mbarrier_* cuda::ptx::cp_async_mbarrier_* __mbarrier_* __pipeline_arrive_on",
     primitive);
  on("cuda::device::barrier_arrive_tx cuda::device::barrier_expect_tx", transaction);
  on("cuda::device::barrier_native_handle", [](Call &call) { return call.address(0); });
  on("cuda::memcpy_async cuda::pipeline_producer_commit", track);
}

} // namespace hetcheck
