// Command queues, events and waits.
#include "OpenCl.h"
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
    "read the buffer back with clEnqueueReadBuffer, or map it, before this"};

std::vector<Term> eventsIn(Evaluator &evaluator, Term count, Term list) {
  std::vector<Term> events;
  if (list.is(0)) return events;
  count = assuming(count, evaluator.guard());
  Int most = count.range().high;
  if (const MemoryObject *object = evaluator.objectOf(list); object && object->size)
    most = std::min(most, object->size.range().high / PointerType.bytes);
  if (most > MaxListed) return {evaluator.lost(PointerType)};
  for (Int index = 0; index < most; ++index)
    events.push_back(ite(lt(evaluator.constant(index), count),
                         evaluator.peek(list + index * PointerType.bytes, PointerType),
                         evaluator.constant(0)));
  return events;
}

Term newEvent(Evaluator &evaluator, Term place) {
  if (place.is(0)) return {};
  // One handle cannot tell the iterations of a summarised loop apart, so there the event is lost.
  const bool isRepeated = !evaluator.varying().empty();
  const Term event = isRepeated ? evaluator.lost(PointerType) : evaluator.newHandle("event");
  storeIfSet(evaluator, place, PointerType, event);
  return isRepeated ? Term() : event;
}

Command commandOf(Call &call, Command command) {
  command.name = call.name;
  command.queue = call.value(0);
  command.advice = &Repairs;
  return command;
}

/// A queue is taken to be in order unless the program is known to ask otherwise.
Term newQueue(Call &call, Term properties) {
  Evaluator &evaluator = call.evaluator;
  const Term queue = evaluator.newHandle("queue");
  const Term inOrder =
      eq(bitAnd(properties, evaluator.constant(OutOfOrder)), evaluator.constant(0));
  evaluator.emit(
      NewQueue{queue, inOrder.has(trait::HostLost) ? evaluator.constant(1) : inOrder, {}});
  return created(call, queue);
}

/// The bit field in a list of names and values.
Term propertiesIn(Evaluator &evaluator, Term list) {
  for (unsigned index = 0; !list.is(0) && index < MaxListed; index += 2) {
    const Term name = sizeAt(evaluator, list, index);
    if (name.is(QueueProperties)) return sizeAt(evaluator, list, index + 1);
    if (name.is(0) || !name.isConstant()) break;
  }
  return evaluator.constant(0);
}

/// CL_COMPLETE, which is 0, proves that the command has ended. Loops are taken to end, so that is
/// the answer in the summarised rest of a polling loop.
Outcome pollEvent(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (!call.value(1).is(EventExecutionStatus)) return {};
  Term status = evaluator.constant(0);
  if (evaluator.varying().empty()) {
    const Term isReady = evaluator.unknowns().symbol("ready", {0, 1}, trait::Input | trait::Polled);
    evaluator.run().defaults.emplace_back(isReady, 1);
    status = negation(isReady);
  }
  evaluator.branch(eq(status, evaluator.constant(0)), [&] {
    evaluator.emit(Wait{call.name.str(), Wait::Kind::Events, {call.value(0)}});
  });
  storeIfSet(evaluator, call.value(3), IntType, status);
  return evaluator.constant(0);
}

void addWaits(Evaluator &evaluator) {
  evaluator.on(
      "clFinish",
      [](Call &call) {
        call.evaluator.emit(Wait{call.name.str(), Wait::Kind::Queue, {call.value(0)}});
        return call.evaluator.constant(0);
      },
      Relevance::Relevant);
  evaluator.on(
      "clWaitForEvents",
      [](Call &call) {
        call.evaluator.emit(Wait{call.name.str(), Wait::Kind::Events,
                                 eventsIn(call.evaluator, call.value(0), call.value(1))});
        return call.evaluator.constant(0);
      },
      Relevance::Relevant);
  evaluator.on("clGetEventInfo", pollEvent, Relevance::Relevant);
  // The call goes on, to be answered like any other query.
  evaluator.on("clGetEventProfilingInfo", [](Call &call) -> Outcome {
    readTimes(call, call.name.str(), std::array{call.value(0)});
    return std::nullopt;
  });
  // The callback may tell the host, in any way, that the command has ended.
  evaluator.on("clSetEventCallback", [](Call &call) {
    call.evaluator.emit(Wait{call.name.str(), Wait::Kind::Events, {call.value(0)}, {}, false});
    call.evaluator.setContents(call.value(3), {}, Fill::Lost);
    return call.evaluator.constant(0);
  });
  // The host completes a user event when it likes, so it may stand for any command.
  evaluator.on("clCreateUserEvent", [](Call &call) {
    const Term event = call.evaluator.lost(PointerType);
    return created(call, event);
  });
  evaluator.on("clSetUserEventStatus", [](Call &call) { return call.evaluator.constant(0); });
}

void addMarkers(Evaluator &evaluator) {
  evaluator.on(
      "clEnqueueMarkerWithWaitList clEnqueueBarrierWithWaitList",
      [](Call &call) {
        return enqueue(call, {.afterAll = call.value(1).range().low <= 0,
                              .holdsBack = call.name.contains("Barrier")});
      },
      Relevance::Relevant);
  evaluator.on(
      "clEnqueueMarker clEnqueueBarrier clEnqueueWaitForEvents",
      [](Call &call) {
        Evaluator &evaluator = call.evaluator;
        Command command = commandOf(call, {});
        if (call.size() == 2) command.event = newEvent(evaluator, call.value(1));
        if (call.size() == 3) command.after = eventsIn(evaluator, call.value(1), call.value(2));
        command.afterAll = call.size() != 3;
        command.holdsBack = call.size() != 2;
        evaluator.emit(std::move(command));
        return evaluator.constant(0);
      },
      Relevance::Relevant);
}

} // namespace

Term enqueue(Call &call, Command command, std::optional<std::size_t> events) {
  Evaluator &evaluator = call.evaluator;
  const std::size_t first = events.value_or(call.size() - 3);
  command.after = eventsIn(evaluator, call.value(first), call.value(first + 1));
  command.event = newEvent(evaluator, call.value(first + 2));
  // Behind an event that the host may complete itself, the source need not be ready yet.
  command.sourceIsStaged = llvm::any_of(command.after, [&](Term event) {
    const MemoryObject *object = evaluator.objectOf(event);
    return object && object->space == Space::Unknown;
  });
  evaluator.emit(commandOf(call, std::move(command)));
  return evaluator.constant(0);
}

void addQueues(Evaluator &evaluator) {
  evaluator.on(
      "clCreateCommandQueue", [](Call &call) { return newQueue(call, call.value(2)); },
      Relevance::Relevant);
  evaluator.on(
      "clCreateCommandQueueWithProperties",
      [](Call &call) { return newQueue(call, propertiesIn(call.evaluator, call.value(2))); },
      Relevance::Relevant);
  addWaits(evaluator);
  addMarkers(evaluator);
}

} // namespace hetcheck::opencl
