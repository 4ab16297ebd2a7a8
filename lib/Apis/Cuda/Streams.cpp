// Streams, events, waits and host functions.
#include "Cuda.h"
#include "Polling.h"
#include "Runtime.h"
#include "Timers.h"

namespace hetcheck {
using namespace clang;
namespace {

/// cudaErrorNotReady, and its twins in the driver API and in HIP.
constexpr Int NotReady = 600;

Term newNamedHandle(Call &call) {
  const MemoryObject *holder = call.api.objectOf(call.value(0));
  const Term handle = call.api.newHandle(holder ? holder->name : "handle");
  giveBack(call, 0, handle);
  return handle;
}

void createStream(Call &call) {
  ApiContext &api = call.api;
  const Term flags = call.size() > 1 ? call.value(1) : api.constant(0);
  declareStream(api, newNamedHandle(call), floorMod(flags, api.constant(2)));
}

void waitForEvent(Call &call) {
  call.api.emit(Wait{apiName(call), Wait::Kind::Events, {call.value(0)}});
}

Term query(Call &call, llvm::function_ref<void()> wait) {
  return ite(poll(call.api, wait), call.api.constant(0), call.api.constant(NotReady));
}

/// In a graph, the flag makes the call act on the program's own event.
bool isExternal(Call &call) { return call.size() > 2 && !call.value(2).is(0); }

/// The stream stores a word, or holds its later work back until a word has some value.
void useWord(Call &call) {
  ApiContext &api = call.api;
  const ByteRange word{call.value(1), api.constant(call.name.contains("64") ? 8 : 4)};
  // Whoever stores the word may have waited for anything.
  if (call.name.contains("Wait"))
    return enqueue(api, call.value(0), {.name = apiName(call), .after = {api.lost(PointerType)}});
  api.setContents(word.address, word.size, Fill::Lost);
  enqueue(api, call.value(0), {.name = apiName(call), .mayTouch = {word.address}});
  // The host may poll it.
  waitForStream(call, call.value(0), false);
}

void callOnHost(Call &call, std::span<const Argument> arguments) {
  if (call.size() < 3) return;
  ApiContext &api = call.api;
  const Term stream = call.value(0);
  const Site *site = api.here();
  enqueue(api, stream, hostFunctionCommand(api, call.arguments[1], arguments));
  if (api.isLive()) api.run().events.back().site = site;
}

// A host function can tell the host that the stream has got there, through a flag or a lock.
Outcome maySeeHostFunction(Call &call) {
  const auto isHostFunction = [](const HostEvent &event) {
    const auto *command = std::get_if<Command>(&event.what);
    return command && command->runsOnHost;
  };
  if (!call.api.launch() && llvm::any_of(call.api.run().events, isHostFunction))
    waitForDevice(call, false);
  return std::nullopt;
}

Outcome waitingWrapper(Call &call) {
  ApiContext &api = call.api;
  const Wrapper &wrapper = *api.wrapperFor(*call.callee);
  Wait wait{call.name.str()};
  if (wrapper.kind == Wrapper::Kind::WaitsForStream && wrapper.argument < call.size()) {
    const Argument &given = call.arguments[wrapper.argument];
    wait.kind = Wait::Kind::Queue;
    wait.handles = ApiContext::isScalar(given.type)
                       ? std::vector{queueOf(api, call.value(wrapper.argument))}
                       : api.reachableFrom(std::array{given.term});
  } else if (wrapper.kind != Wrapper::Kind::WaitsForDevice) {
    return std::nullopt;
  }
  api.emit(std::move(wait));
  if (call.result) api.setContents(call.result, {}, Fill::Lost);
  return call.resultType->isEnumeralType() ? api.constant(0) : Term();
}

void addWaits(ApiContext &api) {
  onHostCall(api,
             "@DeviceSynchronize @DeviceReset cudaThreadSynchronize cudaThreadExit "
             "cuCtxSynchronize hipCtxSynchronize",
             [](Call &call) {
               // A context that is named may be any device's.
               if (call.size() > 0) return waitForDevice(call, true);
               call.api.emit(Wait{apiName(call), Wait::Kind::Device, {currentDevice(call.api)}});
             });
  onHostCall(api, "@StreamSynchronize cuStreamSynchronize",
             [](Call &call) { waitForStream(call, call.value(0), true); });
  onHostCall(api, "hipStreamDestroy",
             [](Call &call) { waitForStream(call, call.value(0), false); });
  onHostCall(api, "@EventSynchronize cuEventSynchronize", waitForEvent);
  onHostQuery(api, "@StreamQuery cuStreamQuery", [](Call &call) {
    return query(call, [&] { waitForStream(call, call.value(0), true); });
  });
  onHostQuery(api, "@EventQuery cuEventQuery",
              [](Call &call) { return query(call, [&] { waitForEvent(call); }); });
  onHostCall(api, "@EventElapsedTime cuEventElapsedTime", [](Call &call) {
    giveBack(call, 0, call.api.lost({ScalarType::Kind::Real, 4}));
    readTimes(call, apiName(call), std::array{call.value(2), call.value(1)});
  });
  api.on("std::atomic::load std::atomic::(conversion) std::atomic::wait std::mutex::lock "
         "std::lock_guard::(constructor) std::unique_lock::(constructor) pthread_mutex_lock",
         maySeeHostFunction);
  api.on("(wrapper)", waitingWrapper, Relevance::Relevant);
}

} // namespace

Command hostFunctionCommand(ApiContext &api, const Argument &function,
                            std::span<const Argument> arguments) {
  Command command{.name = "the host function", .runsOnHost = true};
  command.accesses = api.runDeferred([&] {
    if (!api.invoke(function, arguments))
      command.mayTouch = api.reachableFrom(std::array{arguments.back().term});
  });
  return command;
}

void addCudaStreams(ApiContext &api) {
  addWaits(api);
  onHostCall(api,
             "@StreamCreate @StreamCreateWithFlags @StreamCreateWithPriority cuStreamCreate "
             "cuStreamCreateWithPriority",
             createStream);
  onHostCall(api, "@EventCreate @EventCreateWithFlags cuEventCreate", newNamedHandle);
  onHostCall(api, "@EventRecord @EventRecordWithFlags cuEventRecord cuEventRecordWithFlags",
             [](Call &call) {
               enqueue(
                   call.api, streamArgument(call),
                   {.name = apiName(call), .event = call.value(0), .isExternal = isExternal(call)});
             });
  onHostCall(api, "@StreamWaitEvent cuStreamWaitEvent", [](Call &call) {
    enqueue(call.api, call.value(0),
            {.name = apiName(call), .after = {call.value(1)}, .isExternal = isExternal(call)});
  });
  onHostCall(
      api,
      "cuStreamWaitValue32 cuStreamWaitValue64 cuStreamWriteValue32 cuStreamWriteValue64 "
      "hipStreamWaitValue32 hipStreamWaitValue64 hipStreamWriteValue32 hipStreamWriteValue64",
      useWord);
  // These change no contents, but take their place in the stream.
  onHostCall(api,
             "@GraphUpload cuGraphUpload @MemPrefetchBatchAsync cuMemPrefetchBatchAsync "
             "@MemPrefetchAsync @StreamAttachMemAsync cuMemPrefetchAsync cuStreamAttachMemAsync",
             [](Call &call) { enqueue(call.api, streamArgument(call), {.name = apiName(call)}); });
  onHostCall(api, "@LaunchHostFunc cuLaunchHostFunc", [](Call &call) {
    callOnHost(call, std::span(call.arguments).last(std::min<std::size_t>(call.size(), 1)));
  });
  onHostCall(api, "@StreamAddCallback cuStreamAddCallback", [](Call &call) {
    if (call.size() < 3) return;
    const Argument status{call.api.constant(0), call.resultType};
    callOnHost(call, std::array{call.arguments[0], status, call.arguments[2]});
  });
}

} // namespace hetcheck
