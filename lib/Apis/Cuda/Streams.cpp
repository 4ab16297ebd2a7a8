// Streams, events, waits and host functions.
#include "Cuda.h"
#include "Runtime.h"
#include "Timers.h"

namespace hetcheck {
using namespace clang;
namespace {

/// cudaErrorNotReady, and its twins in the driver API and in HIP.
constexpr Int NotReady = 600;

Term newNamedHandle(Call &call) {
  const MemoryObject *holder = call.evaluator.objectOf(call.value(0));
  const Term handle = call.evaluator.newHandle(holder ? holder->name : "handle");
  giveBack(call, 0, handle);
  return handle;
}

void createStream(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const Term flags = call.size() > 1 ? call.value(1) : evaluator.constant(0);
  const Term isNonBlocking = floorMod(flags, evaluator.constant(2));
  evaluator.emit(
      NewQueue{newNamedHandle(call), evaluator.constant(1),
               ite(isNonBlocking, evaluator.constant(0), evaluator.constant(LegacyStream))});
}

void synchroniseStream(Call &call) {
  const Term stream = call.value(0);
  // HIP's null stream is stated to wait for all others.
  if (isHip(call) && queueOf(call.evaluator, stream).is(LegacyStream))
    return waitForDevice(call, true);
  waitForStream(call, stream, true);
}

void waitForEvent(Call &call) {
  call.evaluator.emit(Wait{apiName(call), Wait::Kind::Events, {call.value(0)}});
}

// Success proves the work complete. Loops are taken to end, so in the summarised rest of a polling
// loop the answer is success.
Term poll(Call &call, llvm::function_ref<void()> wait) {
  Evaluator &evaluator = call.evaluator;
  Term isReady = evaluator.constant(1);
  if (evaluator.varying().empty()) {
    isReady = evaluator.unknowns().symbol("ready", {0, 1}, trait::Input | trait::Polled);
    evaluator.run().defaults.emplace_back(isReady, 1);
  }
  evaluator.branch(isReady, wait);
  return ite(isReady, evaluator.constant(0), evaluator.constant(NotReady));
}

void callOnHost(Call &call, std::span<const Argument> arguments) {
  if (call.size() < 3) return;
  Evaluator &evaluator = call.evaluator;
  const Term stream = call.value(0);
  const Site *site = evaluator.here();
  enqueue(evaluator, stream, hostFunctionCommand(evaluator, call.arguments[1], arguments));
  if (evaluator.isLive()) evaluator.run().events.back().site = site;
}

// A host function can tell the host that the stream has got there, through a flag or a lock.
Outcome maySeeHostFunction(Call &call) {
  const auto isHostFunction = [](const HostEvent &event) {
    const auto *command = std::get_if<Command>(&event.what);
    return command && command->runsOnHost;
  };
  if (!call.evaluator.launch() && llvm::any_of(call.evaluator.run().events, isHostFunction))
    waitForDevice(call, false);
  return std::nullopt;
}

Outcome waitingWrapper(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const Wrapper &wrapper = *evaluator.wrapperFor(*call.callee);
  Wait wait{call.name.str()};
  if (wrapper.kind == Wrapper::Kind::WaitsForStream && wrapper.argument < call.size()) {
    const Argument &given = call.arguments[wrapper.argument];
    wait.kind = Wait::Kind::Queue;
    wait.handles = Evaluator::isScalar(given.type)
                       ? std::vector{queueOf(evaluator, call.value(wrapper.argument))}
                       : evaluator.reachableFrom(std::array{given.term});
  } else if (wrapper.kind != Wrapper::Kind::WaitsForDevice) {
    return std::nullopt;
  }
  evaluator.emit(std::move(wait));
  if (call.result) evaluator.setContents(call.result, {}, Fill::Lost);
  return call.resultType->isEnumeralType() ? evaluator.constant(0) : Term();
}

void addWaits(Evaluator &evaluator) {
  onHostCall(evaluator,
             "@DeviceSynchronize @DeviceReset cudaThreadSynchronize cudaThreadExit "
             "cuCtxSynchronize hipCtxSynchronize",
             [](Call &call) { waitForDevice(call, true); });
  onHostCall(evaluator, "@StreamSynchronize cuStreamSynchronize", synchroniseStream);
  onHostCall(evaluator, "hipStreamDestroy",
             [](Call &call) { waitForStream(call, call.value(0), false); });
  onHostCall(evaluator, "@EventSynchronize cuEventSynchronize", waitForEvent);
  onHostQuery(evaluator, "@StreamQuery cuStreamQuery", [](Call &call) {
    return poll(call, [&] { waitForStream(call, call.value(0), true); });
  });
  onHostQuery(evaluator, "@EventQuery cuEventQuery",
              [](Call &call) { return poll(call, [&] { waitForEvent(call); }); });
  onHostCall(evaluator, "@EventElapsedTime cuEventElapsedTime", [](Call &call) {
    giveBack(call, 0, call.evaluator.lost({ScalarType::Kind::Real, 4}));
    readTimes(call, apiName(call), std::array{call.value(2), call.value(1)});
  });
  evaluator.on("std::atomic::load std::atomic::(conversion) std::atomic::wait std::mutex::lock "
               "std::lock_guard::(constructor) std::unique_lock::(constructor) pthread_mutex_lock",
               maySeeHostFunction);
  evaluator.on("(wrapper)", waitingWrapper, Relevance::Relevant);
}

} // namespace

Command hostFunctionCommand(Evaluator &evaluator, const Argument &function,
                            std::span<const Argument> arguments) {
  Command command{.name = "the host function", .runsOnHost = true};
  command.accesses = evaluator.runDeferred([&] {
    if (!evaluator.invoke(function, arguments))
      command.mayTouch = evaluator.reachableFrom(std::array{arguments.back().term});
  });
  return command;
}

void addCudaStreams(Evaluator &evaluator) {
  addWaits(evaluator);
  onHostCall(evaluator,
             "@StreamCreate @StreamCreateWithFlags @StreamCreateWithPriority cuStreamCreate "
             "cuStreamCreateWithPriority",
             createStream);
  onHostCall(evaluator, "@EventCreate @EventCreateWithFlags cuEventCreate", newNamedHandle);
  onHostCall(evaluator, "@EventRecord @EventRecordWithFlags cuEventRecord cuEventRecordWithFlags",
             [](Call &call) {
               enqueue(call.evaluator, streamArgument(call),
                       {.name = apiName(call), .event = call.value(0)});
             });
  onHostCall(evaluator, "@StreamWaitEvent cuStreamWaitEvent", [](Call &call) {
    enqueue(call.evaluator, call.value(0), {.name = apiName(call), .after = {call.value(1)}});
  });
  // These change no contents, but take their place in the stream.
  onHostCall(
      evaluator,
      "@MemPrefetchAsync @StreamAttachMemAsync cuMemPrefetchAsync cuStreamAttachMemAsync",
      [](Call &call) { enqueue(call.evaluator, streamArgument(call), {.name = apiName(call)}); });
  onHostCall(evaluator, "@LaunchHostFunc cuLaunchHostFunc", [](Call &call) {
    callOnHost(call, std::span(call.arguments).last(std::min<std::size_t>(call.size(), 1)));
  });
  onHostCall(evaluator, "@StreamAddCallback cuStreamAddCallback", [](Call &call) {
    if (call.size() < 3) return;
    const Argument status{call.evaluator.constant(0), call.resultType};
    callOnHost(call, std::array{call.arguments[0], status, call.arguments[2]});
  });
  // A kernel from a module has no source here.
  onHostCall(evaluator,
             "cuLaunchKernel cuLaunchCooperativeKernel hipModuleLaunchKernel "
             "hipModuleLaunchCooperativeKernel",
             [](Call &call) {
               Evaluator &machine = call.evaluator;
               std::vector<Term> given;
               for (std::size_t index = 9; index < call.size(); ++index)
                 given.push_back(call.value(index));
               enqueue(machine, call.value(8), kernelCommand(machine, std::nullopt, given));
             });
}

} // namespace hetcheck
