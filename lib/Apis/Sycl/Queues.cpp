// Queues, command groups, events and host tasks.
#include "Standard/Standard.h"
#include "Sycl.h"

namespace hetcheck::sycl {
using namespace clang;
namespace {

/// A longer list of events may stand for any.
constexpr Int MaxListedEvents = 64;

/// The events among a call's arguments, single or in lists.
std::vector<Term> eventsAmong(Call &call) {
  Evaluator &evaluator = call.evaluator;
  std::vector<Term> events;
  for (const Argument &argument : call.arguments) {
    if (evaluator.className(argument.type) == "sycl::event")
      events.push_back(evaluator.peek(argument.term, PointerType));
    if (!evaluator.className(argument.type).starts_with("std::") ||
        evaluator.className(Evaluator::typeArgument(argument.type, 0)) != "sycl::event")
      continue;
    const std::optional<Elements> list = elementsOf(evaluator, argument);
    const Int most = list ? list->count.range().high : Unbounded;
    if (most > MaxListedEvents) {
      events.push_back(evaluator.lost(PointerType));
      continue;
    }
    for (Int index = 0; index < most; ++index) {
      const Term at = evaluator.constant(index);
      events.push_back(
          ite(lt(at, list->count),
              evaluator.peek(evaluator.advance(list->address, at, list->type), PointerType),
              evaluator.constant(0)));
    }
  }
  return events;
}

void addEvents(Call &call, CommandGroup &group) {
  Evaluator &evaluator = call.evaluator;
  if (evaluator.isTrial()) return;
  for (const Term event : eventsAmong(call)) group.after.emplace_back(evaluator.guard(), event);
}

void emitCommand(Evaluator &evaluator, CommandGroup &group, Command command) {
  const Term guard = evaluator.guard();
  command.queue = group.queue;
  command.event = group.event;
  command.advice = &SyclAdvice;
  for (const auto &[condition, event] : group.after) {
    const Term applies = assuming(condition, guard);
    // Added in a loop that has ended since: it stands for the events of all iterations.
    command.after.push_back(applies.has(trait::Counter)
                                ? evaluator.lost(PointerType)
                                : ite(applies, event, evaluator.constant(0)));
  }
  for (const auto &[condition, dependence] : group.dependences)
    if (!assuming(condition, guard).is(0) && !dependence.key.has(trait::Pending))
      command.dependences.push_back(dependence);
  group.hasCommand = true;
  evaluator.emit(std::move(command));
}

CommandGroup newGroup(Evaluator &evaluator, Term queue) {
  // The event of a summarised loop stands for that of any iteration.
  const bool isRepeated = !evaluator.varying().empty();
  return {handleIn(evaluator, queue),
          isRepeated ? evaluator.lost(PointerType) : evaluator.newHandle("event")};
}

Outcome submitGroup(Call &call, Runtime &runtime, Term queue, std::size_t function) {
  Evaluator &evaluator = call.evaluator;
  if (function >= call.size()) return std::nullopt;
  const CommandGroup fresh = newGroup(evaluator, queue);
  ObjectId handler = 0;
  if (!runCommandGroup(evaluator, call.arguments[function], [&](Term address) {
        handler = evaluator.objectIdOf(address);
        runtime.groups[handler] = fresh;
      })) {
    evaluator.emit(Unfollowed{{}, true, true});
    return giveHandle(call, evaluator.lost(PointerType));
  }
  if (CommandGroup &group = runtime.groups[handler]; !group.hasCommand)
    emitCommand(evaluator, group, {"the command group"});
  runtime.groups.erase(handler);
  return giveHandle(call, fresh.event);
}

Outcome hostTask(Call &call, Runtime &runtime) {
  Evaluator &evaluator = call.evaluator;
  if (call.size() == 0) return std::nullopt;
  return submit(call, runtime, [&](CommandGroup &) {
    Command command{"the host task"};
    const Argument &task = call.arguments[0];
    const std::vector<const CXXMethodDecl *> bodies = Evaluator::callOperators(task.type);
    std::optional<Term> ran;
    command.accesses = evaluator.runDeferred([&] {
      evaluator.scoped([&] {
        Argument own = task;
        std::vector<Argument> arguments;
        if (!bodies.empty()) {
          own.term = evaluator.temporary(task.type);
          evaluator.copyContents(own.term, task.term,
                                 evaluator.constant(evaluator.sizeOf(task.type)));
          for (const ParmVarDecl *parameter : bodies[0]->parameters())
            arguments.push_back(evaluator.inputArgument(*parameter, Fill::Lost));
        }
        ran = evaluator.invoke(own, arguments);
      });
    });
    if (!ran) command.mayTouch = evaluator.reachableFrom(std::array{task.term});
    return command;
  });
}

// With a list of events a barrier follows those, and otherwise all earlier commands.
Outcome barrier(Call &call, Runtime &runtime) {
  return submit(call, runtime, [&](CommandGroup &) {
    Command command{call.name.str()};
    command.afterAll = !call.find("std::vector");
    command.holdsBack = true;
    return command;
  });
}

Outcome wait(Call &call, Wait::Kind kind, std::vector<Term> handles) {
  call.evaluator.emit(Wait{call.name.str(), kind, std::move(handles)});
  return Done;
}

Outcome waitForEvents(Call &call) {
  const bool isStatic = cast<CXXMethodDecl>(call.callee)->isStatic();
  return wait(call, Wait::Kind::Events,
              isStatic ? eventsAmong(call)
                       : std::vector{call.evaluator.peek(call.self, PointerType)});
}

Outcome waitForQueue(Call &call) {
  return wait(call, Wait::Kind::Queue, {handleIn(call.evaluator, call.self)});
}

Outcome constructQueue(Call &call) {
  const Term queue = call.evaluator.newHandle("queue");
  call.evaluator.emit(NewQueue{queue, hasProperty(call, Property::InOrder)});
  return giveHandle(call, queue);
}

/// A call that only asks something: it changes nothing and waits for nothing.
Outcome ask(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (returnsReference(call)) return std::nullopt;
  if (call.result)
    evaluator.setContents(call.result, evaluator.constant(evaluator.sizeOf(call.resultType)),
                          Fill::Lost);
  return Done;
}

// A device's limit is an input of the program, and a power of two.
Outcome deviceInfo(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const TemplateArgumentList *arguments = call.callee->getTemplateSpecializationArgs();
  const bool isGroupLimit =
      arguments && arguments->size() > 0 && arguments->get(0).getKind() == TemplateArgument::Type &&
      evaluator.className(arguments->get(0).getAsType()).ends_with("device::max_work_group_size");
  if (!isGroupLimit) return ask(call);
  const Term exponent =
      evaluator.unknowns().symbol("log2(max_work_group_size)", {8, 10}, trait::Input);
  evaluator.run().defaults.emplace_back(exponent, 10);
  return pow2(exponent);
}

} // namespace

const Advice SyclAdvice{
    "call wait() on the queue, or on the command's event, before this",
    "pass the earlier command's event to depends_on, or use an in-order queue",
    "read the result through a host_accessor, or after the buffer has been destroyed with its "
    "write-back on; copy device memory back with memcpy"};

CommandGroup &groupOf(Evaluator &evaluator, Runtime &runtime, Term handler) {
  CommandGroup &group = runtime.groups[evaluator.objectIdOf(handler)];
  if (!group.queue) group.queue = evaluator.lost(PointerType);
  return group;
}

bool runCommandGroup(Evaluator &evaluator, const Argument &function,
                     llvm::function_ref<void(Term)> prepare) {
  const FunctionDecl *body = nullptr;
  for (const CXXMethodDecl *method : Evaluator::callOperators(function.type))
    if (method->getNumParams() == 1) body = method;
  if (!function.type->isRecordType())
    body = evaluator.functionAt(function.isAddress && Evaluator::isScalar(function.type)
                                    ? evaluator.peek(function.term, PointerType)
                                    : function.term);
  if (!body || body->getNumParams() != 1) return false;
  const QualType type = body->getParamDecl(0)->getType().getNonReferenceType();
  const Term handler = evaluator.temporary(type);
  prepare(handler);
  return evaluator.invoke(function, std::array{Argument{handler, type, true}}).has_value();
}

Outcome submit(Call &call, Runtime &runtime, llvm::function_ref<Command(CommandGroup &)> make) {
  Evaluator &evaluator = call.evaluator;
  if (evaluator.launch() || (!call.self && call.size() == 0)) return std::nullopt;
  // The free functions of the oneAPI extensions take the queue or handler first.
  const Argument target = call.self ? Argument{call.self, call.selfType, true} : call.arguments[0];
  const bool isShortcut = evaluator.className(target.type) == "sycl::queue";
  CommandGroup own = isShortcut ? newGroup(evaluator, target.term) : CommandGroup();
  CommandGroup &group = isShortcut ? own : groupOf(evaluator, runtime, target.term);
  addEvents(call, group);
  emitCommand(evaluator, group, make(group));
  return isShortcut ? giveHandle(call, group.event) : Done;
}

void addQueues(Evaluator &evaluator, Runtime &runtime) {
  constexpr Relevance Relevant = Relevance::Relevant;
  evaluator.on("sycl::device::* sycl::context::* sycl::platform::* sycl::detail::code_location::* "
               "sycl::detail::code_location::current sycl::queue::get_device "
               "sycl::queue::get_context sycl::queue::get_info sycl::queue::get_backend "
               "sycl::queue::is_in_order sycl::queue::has_property sycl::queue::throw_asynchronous "
               "sycl::handler::set_specialization_constant sycl::handler::use_kernel_bundle "
               "sycl::get_pointer_type sycl::get_pointer_device",
               ask);
  evaluator.on("sycl::device::get_info", deviceInfo);
  evaluator.on("sycl::queue::(constructor)", constructQueue);
  evaluator.on("sycl::event::(constructor)", [](Call &call) {
    return call.size() == 0 ? giveHandle(call, call.evaluator.constant(0)) : Outcome();
  });
  evaluator.on(
      "sycl::queue::submit",
      [&runtime](Call &call) { return submitGroup(call, runtime, call.self, 0); }, Relevant);
  evaluator.on(
      "sycl::ext::oneapi::experimental::submit sycl::ext::oneapi::experimental::submit_with_event",
      [&runtime](Call &call) {
        return submitGroup(call, runtime, call.address(0),
                           call.className(1).ends_with("::properties") ? 2 : 1);
      },
      Relevant);
  evaluator.on("sycl::handler::depends_on", [&runtime](Call &call) {
    addEvents(call, groupOf(call.evaluator, runtime, call.self));
    return Done;
  });
  evaluator.on(
      "sycl::handler::host_task", [&runtime](Call &call) { return hostTask(call, runtime); },
      Relevant);
  evaluator.on(
      "sycl::handler::ext_oneapi_barrier sycl::queue::ext_oneapi_submit_barrier",
      [&runtime](Call &call) { return barrier(call, runtime); }, Relevant);
  // A query is taken to be polled until it says that the work is done.
  evaluator.on("sycl::queue::wait sycl::queue::wait_and_throw sycl::queue::ext_oneapi_empty",
               waitForQueue, Relevant);
  evaluator.on("sycl::event::wait sycl::event::wait_and_throw sycl::event::get_info "
               "sycl::event::get_profiling_info",
               waitForEvents, Relevant);
}

} // namespace hetcheck::sycl
