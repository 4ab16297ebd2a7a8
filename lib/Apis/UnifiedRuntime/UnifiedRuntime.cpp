// Its commands take queues and wait lists as OpenCL's do. Its kernels have no source here.
#include "UnifiedRuntime.h"

#include "OpenCl/OpenCl.h"
#include "Polling.h"
#include "Spelling.h"

namespace hetcheck {
using namespace clang;
namespace {

constexpr Int OutOfOrder = 1;
constexpr Advice Repairs{
    "call urQueueFinish or urEventWait before this, or make the transfer blocking",
    "put the event of the earlier command in this command's wait list",
    "read the buffer back with urEnqueueMemBufferRead before this",
    Advice::Library::UnifiedRuntime};

Term enqueue(Call &call, Command command) {
  ApiContext &api = call.api;
  const auto *list = llvm::find_if(call.arguments, [&](const Argument &argument) {
    const QualType handle = argument.type->getPointeeType();
    return !handle.isNull() && handle.isConstQualified() && handle->isPointerType() &&
           api.className(handle->getPointeeType()) == "ur_event_handle_t_";
  });
  if (command.destination) api.setContents(command.destination->address, {}, Fill::Data);
  if (command.blocks) command.blocks = truth(command.blocks);
  command.advice = &Repairs;
  if (list != call.arguments.end())
    return opencl::enqueue(call, std::move(command), list - call.arguments.begin() - 1);
  api.emit(Wait{.name = call.name.str(), .isPromised = false});
  return api.constant(0);
}

Term transfer(Call &call, const ByteRange &device, const ByteRange &host) {
  const bool reads = call.name.contains("Read");
  return enqueue(call, {.source = reads ? device : host,
                        .destination = reads ? host : device,
                        .blocks = call.value(2)});
}

ByteRange rectAt(Call &call, std::size_t memory, std::size_t origin, std::size_t pitches) {
  return opencl::rectAt(call.api, call.value(memory), call.address(origin), call.address(5),
                        call.value(pitches), call.value(pitches + 1));
}

ByteRange rowsAt(Call &call, std::size_t memory, std::size_t width) {
  return {call.value(memory), call.value(width), {{call.value(width + 1), call.value(memory + 1)}}};
}

/// It keeps its place in the queue, may block, and may do anything to what it is given.
Outcome otherCommand(Call &call) {
  ApiContext &api = call.api;
  api.opaque(call);
  enqueue(call, {});
  api.emit(Wait{call.name.str(), Wait::Kind::Queue, {call.value(0)}, {}, false});
  return api.constant(0);
}

Outcome createQueue(Call &call) {
  ApiContext &api = call.api;
  if (call.size() != 4) return {};
  const Term properties = call.value(2);
  const Term flags =
      properties.is(0)
          ? properties
          : api.fieldValue(properties, call.arguments[2].type->getPointeeType(), "flags");
  const Term inOrder = negation(bitAnd(flags, api.constant(OutOfOrder)));
  const Term queue = api.newHandle("the queue");
  api.emit(NewQueue{queue, inOrder.has(trait::HostLost) ? api.constant(1) : inOrder});
  api.store(call.value(3), PointerType, queue);
  return api.constant(0);
}

/// UR_EVENT_STATUS_COMPLETE is 0.
Outcome askEvent(Call &call) {
  ApiContext &api = call.api;
  if (call.size() != 5) return {};
  if (!enumerator(call.arguments[1].type, call.value(1)).ends_with("EXECUTION_STATUS")) return {};
  const Term isComplete =
      poll(api, [&] { api.emit(Wait{call.name.str(), Wait::Kind::Events, {call.value(0)}}); });
  opencl::storeIfSet(api, call.value(3), IntType, negation(isComplete));
  return api.constant(0);
}

void addTransfers(const std::function<void(StringRef, const Handler &)> &on) {
  on("urEnqueueMemBufferRead urEnqueueMemBufferWrite", [](Call &call) {
    return transfer(call, {call.value(1) + call.value(3), call.value(4)},
                    {call.value(5), call.value(4)});
  });
  on("urEnqueueMemBufferReadRect urEnqueueMemBufferWriteRect",
     [](Call &call) { return transfer(call, rectAt(call, 1, 3, 6), rectAt(call, 10, 4, 8)); });
  on("urEnqueueMemImageRead urEnqueueMemImageWrite",
     [](Call &call) { return transfer(call, {call.value(1)}, {call.value(7)}); });
  on("urEnqueueMemBufferCopy", [](Call &call) {
    return enqueue(call, {.source = ByteRange{call.value(1) + call.value(3), call.value(5)},
                          .destination = ByteRange{call.value(2) + call.value(4), call.value(5)}});
  });
  on("urEnqueueMemBufferCopyRect", [](Call &call) {
    return enqueue(call, {.source = rectAt(call, 1, 3, 6), .destination = rectAt(call, 2, 4, 8)});
  });
  on("urEnqueueMemBufferFill", [](Call &call) {
    return enqueue(call, {.destination = ByteRange{call.value(1) + call.value(4), call.value(5)}});
  });
  on("urEnqueueUSMMemcpy", [](Call &call) {
    return enqueue(call, {.source = ByteRange{call.value(3), call.value(4)},
                          .destination = ByteRange{call.value(2), call.value(4)},
                          .blocks = call.value(1)});
  });
  on("urEnqueueUSMMemcpy2D", [](Call &call) {
    return enqueue(
        call,
        {.source = rowsAt(call, 4, 6), .destination = rowsAt(call, 2, 6), .blocks = call.value(1)});
  });
  on("urEnqueueUSMFill", [](Call &call) {
    return enqueue(call, {.destination = ByteRange{call.value(1), call.value(4)}});
  });
  on("urEnqueueUSMFill2D",
     [](Call &call) { return enqueue(call, {.destination = rowsAt(call, 1, 5)}); });
}

} // namespace

void addUnifiedRuntime(ApiContext &api) {
  const auto on = [&](StringRef names, const Handler &handler) {
    api.on(
        names, [handler](Call &call) { return call.api.launch() ? Outcome() : handler(call); },
        Relevance::Relevant);
  };
  on("urEnqueue*", otherCommand);
  addTransfers(on);
  on("urEnqueueKernelLaunch urEnqueueUSMPrefetch", [](Call &call) { return enqueue(call, {}); });
  on("urEnqueueEventsWait urEnqueueEventsWaitWithBarrier", [](Call &call) {
    return enqueue(call, {.afterAll = call.value(1).range().low <= 0,
                          .holdsBack = call.name.ends_with("Barrier")});
  });
  on("urQueueCreate", createQueue);
  on("urQueueFinish", [](Call &call) {
    call.api.emit(Wait{call.name.str(), Wait::Kind::Queue, {call.value(0)}});
    return call.api.constant(0);
  });
  // The adapters finish a queue when it is released for the last time.
  on("urQueueRelease", [](Call &call) {
    call.api.emit(Wait{call.name.str(), Wait::Kind::Queue, {call.value(0)}, {}, false});
    return call.api.constant(0);
  });
  on("urEventWait", [](Call &call) {
    call.api.emit(Wait{call.name.str(), Wait::Kind::Events,
                       opencl::handlesIn(call.api, call.value(0), call.value(1))});
    return call.api.constant(0);
  });
  on("urEventGetInfo", askEvent);
  // The callback may tell the host, in any way, that the command has ended.
  on("urEventSetCallback urEventGetProfilingInfo", [](Call &call) -> Outcome {
    call.api.emit(Wait{call.name.str(), Wait::Kind::Events, {call.value(0)}, {}, false});
    return std::nullopt;
  });
  api.on("urQueueFlush urQueueRetain urEventRetain urEventRelease urMemRetain urMemRelease",
         [](Call &call) { return call.api.constant(0); });
}

} // namespace hetcheck
