// Command queues, events and waits.
#include "OpenCl.h"
#include "Polling.h"
#include "Timers.h"

namespace hetcheck::opencl {
namespace {

constexpr Int QueueProperties = 0x1093;
constexpr Int EventExecutionStatus = 0x11D3;
constexpr Int OutOfOrder = 1;
constexpr Int MaxListed = 64;

constexpr Advice Repairs{
    "call clFinish on the queue or clWaitForEvents before this, or make the transfer blocking",
    "put the event of the earlier command in this command's wait list",
    "read the buffer back with clEnqueueReadBuffer, or map it, before this",
    Advice::Library::OpenCl};

Term newEvent(ApiContext &api, Term place) {
  if (place.is(0)) return {};
  // One handle cannot tell the iterations of a summarised loop apart, so there the event is lost.
  const bool isRepeated = !api.varying().empty();
  const Term event = isRepeated ? api.lost(PointerType) : api.newHandle("event");
  storeIfSet(api, place, PointerType, event);
  return isRepeated ? Term() : event;
}

Command commandOf(Call &call, Command command) {
  command.name = call.name;
  command.queue = call.value(0);
  if (!command.advice) command.advice = &Repairs;
  return command;
}

/// A queue is taken to be in order unless the program is known to ask otherwise.
Term newQueue(Call &call, Term properties) {
  ApiContext &api = call.api;
  const Term queue = api.newHandle("the queue");
  const Term inOrder = eq(bitAnd(properties, api.constant(OutOfOrder)), api.constant(0));
  api.emit(NewQueue{queue, inOrder.has(trait::HostLost) ? api.constant(1) : inOrder, {}});
  return created(call, queue);
}

/// The bit field in a list of names and values.
Term propertiesIn(ApiContext &api, Term list) {
  for (unsigned index = 0; !list.is(0) && index < MaxListed; index += 2) {
    const Term name = sizeAt(api, list, index);
    if (name.is(QueueProperties)) return sizeAt(api, list, index + 1);
    if (name.is(0) || !name.isConstant()) break;
  }
  return api.constant(0);
}

/// CL_COMPLETE is 0.
Outcome pollEvent(Call &call) {
  ApiContext &api = call.api;
  if (!call.value(1).is(EventExecutionStatus)) return {};
  const Term isComplete =
      poll(api, [&] { api.emit(Wait{call.name.str(), Wait::Kind::Events, {call.value(0)}}); });
  storeIfSet(api, call.value(3), IntType, negation(isComplete));
  return api.constant(0);
}

void addWaits(ApiContext &api) {
  api.on(
      "clFinish",
      [](Call &call) {
        call.api.emit(Wait{call.name.str(), Wait::Kind::Queue, {call.value(0)}});
        return call.api.constant(0);
      },
      Relevance::Relevant);
  api.on(
      "clWaitForEvents",
      [](Call &call) {
        call.api.emit(Wait{call.name.str(), Wait::Kind::Events,
                           handlesIn(call.api, call.value(0), call.value(1))});
        return call.api.constant(0);
      },
      Relevance::Relevant);
  api.on("clGetEventInfo", pollEvent, Relevance::Relevant);
  // The call goes on, to be answered like any other query.
  api.on("clGetEventProfilingInfo", [](Call &call) -> Outcome {
    readTimes(call, call.name.str(), std::array{call.value(0)});
    return std::nullopt;
  });
  // The callback may tell the host, in any way, that the command has ended.
  api.on("clSetEventCallback", [](Call &call) {
    call.api.emit(Wait{call.name.str(), Wait::Kind::Events, {call.value(0)}, {}, false});
    call.api.setContents(call.value(3), {}, Fill::Lost);
    return call.api.constant(0);
  });
  // The host completes a user event when it likes, so it may stand for any command.
  api.on("clCreateUserEvent", [](Call &call) {
    const Term event = call.api.lost(PointerType);
    return created(call, event);
  });
  api.on("clSetUserEventStatus", [](Call &call) { return call.api.constant(0); });
}

void addMarkers(ApiContext &api) {
  api.on(
      "clEnqueueMarkerWithWaitList clEnqueueBarrierWithWaitList",
      [](Call &call) {
        return enqueue(call, {.afterAll = call.value(1).range().low <= 0,
                              .holdsBack = call.name.contains("Barrier")});
      },
      Relevance::Relevant);
  api.on(
      "clEnqueueMarker clEnqueueBarrier clEnqueueWaitForEvents",
      [](Call &call) {
        ApiContext &api = call.api;
        Command command = commandOf(call, {});
        if (call.size() == 2) command.event = newEvent(api, call.value(1));
        if (call.size() == 3) command.after = handlesIn(api, call.value(1), call.value(2));
        command.afterAll = call.size() != 3;
        command.holdsBack = call.size() != 2;
        api.emit(std::move(command));
        return api.constant(0);
      },
      Relevance::Relevant);
}

} // namespace

std::vector<Term> handlesIn(ApiContext &api, Term count, Term list) {
  std::vector<Term> events;
  if (list.is(0)) return events;
  count = assuming(count, api.guard());
  Int most = count.range().high;
  if (const MemoryObject *object = api.objectOf(list); object && object->size)
    most = std::min(most, object->size.range().high / PointerType.bytes);
  if (most > MaxListed) return {api.lost(PointerType)};
  for (Int index = 0; index < most; ++index)
    events.push_back(ite(lt(api.constant(index), count),
                         api.peek(list + index * PointerType.bytes, PointerType), api.constant(0)));
  return events;
}

Term enqueue(Call &call, Command command, std::optional<std::size_t> events) {
  ApiContext &api = call.api;
  const std::size_t first = events.value_or(call.size() - 3);
  command.after = handlesIn(api, call.value(first), call.value(first + 1));
  command.event = newEvent(api, call.value(first + 2));
  // Behind an event that the host may complete itself, the source need not be ready yet.
  command.sourceIsStaged = llvm::any_of(command.after, [&](Term event) {
    const MemoryObject *object = api.objectOf(event);
    return object && object->space == Space::Unknown;
  });
  api.emit(commandOf(call, std::move(command)));
  return api.constant(0);
}

void addQueues(ApiContext &api) {
  api.on(
      "clCreateCommandQueue", [](Call &call) { return newQueue(call, call.value(2)); },
      Relevance::Relevant);
  api.on(
      "clCreateCommandQueueWithProperties",
      [](Call &call) { return newQueue(call, propertiesIn(call.api, call.value(2))); },
      Relevance::Relevant);
  // A command of an extension may block, and goes on to the default.
  api.on(
      "clEnqueue*",
      [](Call &call) -> Outcome {
        call.api.emit(Wait{.name = call.name.str(), .isPromised = false});
        return std::nullopt;
      },
      Relevance::Relevant);
  addWaits(api);
  addMarkers(api);
}

} // namespace hetcheck::opencl
