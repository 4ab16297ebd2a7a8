// Queues, command groups, events and host tasks.
#include "Polling.h"
#include "Standard/Standard.h"
#include "Sycl.h"

namespace hetcheck::sycl {
using namespace clang;
namespace {

/// A longer list of events may stand for any.
constexpr Int MaxListedEvents = 64;

/// The events among a call's arguments, single or in lists.
std::vector<Term> eventsAmong(Call &call) {
  ApiContext &api = call.api;
  std::vector<Term> events;
  for (const Argument &argument : call.arguments) {
    if (api.className(argument.type) == "sycl::event")
      events.push_back(api.peek(argument.term, PointerType));
    if (!api.className(argument.type).starts_with("std::") ||
        api.className(ApiContext::typeArgument(argument.type, 0)) != "sycl::event")
      continue;
    const std::optional<Elements> list = elementsOf(api, argument);
    const Int most = list ? list->count.range().high : Unbounded;
    if (most > MaxListedEvents) {
      events.push_back(api.lost(PointerType));
      continue;
    }
    for (Int index = 0; index < most; ++index) {
      const Term at = api.constant(index);
      events.push_back(ite(lt(at, list->count),
                           api.peek(api.advance(list->address, at, list->type), PointerType),
                           api.constant(0)));
    }
  }
  return events;
}

void addEvents(Call &call, CommandGroup &group) {
  ApiContext &api = call.api;
  if (api.isTrial()) return;
  for (const Term event : eventsAmong(call)) group.after.emplace_back(api.guard(), event);
}

void emitCommand(ApiContext &api, CommandGroup &group, Command command) {
  const Term guard = api.guard();
  command.queue = group.queue;
  command.event = group.event;
  command.advice = &SyclAdvice;
  for (const auto &[condition, event] : group.after) {
    const Term applies = assuming(condition, guard);
    // Added in a loop that has ended since: it stands for the events of all iterations.
    command.after.push_back(applies.has(trait::Counter) ? api.lost(PointerType)
                                                        : ite(applies, event, api.constant(0)));
  }
  for (const auto &[condition, dependence] : group.dependences)
    if (!assuming(condition, guard).is(0) && !dependence.key.has(trait::Pending))
      command.dependences.push_back(dependence);
  group.hasCommand = true;
  // It starts only once the host accessors of these buffers are gone. So it is taken to be over at
  // once, and nothing is concluded from the order of its accesses to them and the host's.
  Wait held{"the host accessor", Wait::Kind::Events, {group.event}};
  for (const Term buffer : group.heldBy) command.mayTouch.push_back(buffer);
  api.emit(std::move(command));
  if (!group.heldBy.empty() && group.event) api.emit(std::move(held));
}

CommandGroup newGroup(ApiContext &api, Term queue) {
  // The event of a summarised loop stands for that of any iteration.
  const bool isRepeated = !api.varying().empty();
  return {handleIn(api, queue), isRepeated ? api.lost(PointerType) : api.newHandle("event")};
}

Outcome submitGroup(Call &call, Runtime &runtime, Term queue, std::size_t function) {
  ApiContext &api = call.api;
  if (function >= call.size()) return std::nullopt;
  const CommandGroup fresh = newGroup(api, queue);
  ObjectId handler = 0;
  if (!runCommandGroup(api, call.arguments[function], [&](Term address) {
        handler = api.objectIdOf(address);
        runtime.groups[handler] = fresh;
      })) {
    api.emit(Unfollowed{{}, true, true});
    return giveHandle(call, api.lost(PointerType));
  }
  if (CommandGroup &group = runtime.groups[handler]; !group.hasCommand)
    emitCommand(api, group, {"the command group"});
  runtime.groups.erase(handler);
  return giveHandle(call, fresh.event);
}

Outcome hostTask(Call &call, Runtime &runtime) {
  ApiContext &api = call.api;
  if (call.size() == 0) return std::nullopt;
  return submit(call, runtime, [&](CommandGroup &) {
    Command command{"the host task"};
    const Argument &task = call.arguments[0];
    const std::vector<const CXXMethodDecl *> bodies = ApiContext::callOperators(task.type);
    std::optional<Term> ran;
    command.accesses = api.runDeferred([&] {
      api.scoped([&] {
        Argument own = task;
        std::vector<Argument> arguments;
        if (!bodies.empty()) {
          own.term = api.temporary(task.type);
          api.copyContents(own.term, task.term, api.constant(api.sizeOf(task.type)));
          for (const ParmVarDecl *parameter : bodies[0]->parameters())
            arguments.push_back(api.inputArgument(*parameter, Fill::Lost));
        }
        ran = api.invoke(own, arguments);
      });
    });
    // The task takes over what a temporary has captured, such as a vector.
    if (ran && !bodies.empty() && !call.callee->getParamDecl(0)->getType()->isLValueReferenceType())
      api.setContents(task.term, api.constant(api.sizeOf(task.type)), Fill::Zero);
    if (!ran) command.mayTouch = api.reachableFrom(std::array{task.term});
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
  call.api.emit(Wait{call.name.str(), kind, std::move(handles)});
  return Done;
}

Outcome waitForEvents(Call &call) {
  const bool isStatic = cast<CXXMethodDecl>(call.callee)->isStatic();
  return wait(call, Wait::Kind::Events,
              isStatic ? eventsAmong(call) : std::vector{call.api.peek(call.self, PointerType)});
}

Outcome waitForQueue(Call &call) {
  return wait(call, Wait::Kind::Queue, {handleIn(call.api, call.self)});
}

Outcome constructQueue(Call &call) {
  const Term queue = call.api.newHandle("the queue");
  call.api.emit(NewQueue{queue, hasProperty(call, Property::InOrder)});
  return giveHandle(call, queue);
}

/// A call that only asks something: it changes nothing and waits for nothing.
Outcome ask(Call &call) {
  ApiContext &api = call.api;
  if (returnsReference(call)) return std::nullopt;
  if (call.result)
    api.setContents(call.result, api.constant(api.sizeOf(call.resultType)), Fill::Lost);
  return Done;
}

Outcome unfollowedCommand(Call &call) {
  call.api.emit(Unfollowed{{}, true, true});
  return std::nullopt;
}

Outcome eventInfo(Call &call) {
  ApiContext &api = call.api;
  const Term complete = enumeratorValue(api, call.resultType, "complete");
  const Term running = enumeratorValue(api, call.resultType, "running");
  if (!complete || !running) return ask(call);
  return ite(poll(api, [&] { waitForEvents(call); }), complete, running);
}

// The host chooses it, so all work-items get the same.
Outcome specializationConstant(Call &call) {
  struct Constants : std::map<const Decl *, Term> {};
  ApiContext &api = call.api;
  const TemplateArgumentList *arguments = call.callee->getTemplateSpecializationArgs();
  if (!arguments || arguments->get(0).getKind() != TemplateArgument::Declaration ||
      !ApiContext::isScalar(call.resultType))
    return std::nullopt;
  Term &value = api.shared<Constants>()[arguments->get(0).getAsDecl()];
  if (!value)
    value = api.terms().symbol("a specialization constant", api.scalarType(call.resultType).range(),
                               trait::HostLost);
  return value;
}

// A device's limit is an input of the program, and a power of two.
Outcome deviceInfo(Call &call) {
  ApiContext &api = call.api;
  const TemplateArgumentList *arguments = call.callee->getTemplateSpecializationArgs();
  const bool isGroupLimit =
      arguments && arguments->size() > 0 && arguments->get(0).getKind() == TemplateArgument::Type &&
      api.className(arguments->get(0).getAsType()).ends_with("device::max_work_group_size");
  if (!isGroupLimit) return ask(call);
  const Term exponent = api.unknowns().symbol("log2(max_work_group_size)", {8, 10}, trait::Input);
  api.run().defaults.emplace_back(exponent, 10);
  return pow2(exponent);
}

} // namespace

const Advice SyclAdvice{
    "call wait() on the queue, or on the command's event, before this",
    "pass the earlier command's event to depends_on, or use an in-order queue",
    "read the result through a host_accessor, or after the buffer has been destroyed with its "
    "write-back on; copy device memory back with memcpy",
    Advice::Library::Sycl};

CommandGroup &groupOf(ApiContext &api, Runtime &runtime, Term handler) {
  CommandGroup &group = runtime.groups[api.objectIdOf(handler)];
  if (!group.queue) group.queue = api.lost(PointerType);
  return group;
}

bool runCommandGroup(ApiContext &api, const Argument &function,
                     llvm::function_ref<void(Term)> prepare) {
  const FunctionDecl *body = nullptr;
  for (const CXXMethodDecl *method : ApiContext::callOperators(function.type))
    if (method->getNumParams() == 1) body = method;
  if (!function.type->isRecordType())
    body = api.functionAt(function.isAddress && ApiContext::isScalar(function.type)
                              ? api.peek(function.term, PointerType)
                              : function.term);
  if (!body || body->getNumParams() != 1) return false;
  const QualType type = body->getParamDecl(0)->getType().getNonReferenceType();
  const Term handler = api.temporary(type);
  prepare(handler);
  return api.invoke(function, std::array{Argument{handler, type, true}}).has_value();
}

Outcome submit(Call &call, Runtime &runtime, llvm::function_ref<Command(CommandGroup &)> make) {
  ApiContext &api = call.api;
  if (api.launch() || (!call.self && call.size() == 0)) return std::nullopt;
  // The free functions of the oneAPI extensions take the queue or handler first.
  const Argument target = call.self ? Argument{call.self, call.selfType, true} : call.arguments[0];
  const bool isShortcut = api.className(target.type) == "sycl::queue";
  CommandGroup own = isShortcut ? newGroup(api, target.term) : CommandGroup();
  CommandGroup &group = isShortcut ? own : groupOf(api, runtime, target.term);
  addEvents(call, group);
  emitCommand(api, group, make(group));
  return isShortcut ? giveHandle(call, group.event) : Done;
}

void addQueues(ApiContext &api, Runtime &runtime) {
  constexpr Relevance Relevant = Relevance::Relevant;
  api.on("sycl::device::* sycl::context::* sycl::platform::* sycl::detail::code_location::* "
         "sycl::detail::code_location::current sycl::queue::get_device "
         "sycl::queue::get_context sycl::queue::get_info sycl::queue::get_backend "
         "sycl::queue::is_in_order sycl::queue::has_property sycl::queue::throw_asynchronous "
         "sycl::handler::set_specialization_constant sycl::handler::use_kernel_bundle "
         "sycl::kernel_bundle::set_specialization_constant sycl::get_pointer_type "
         "sycl::get_pointer_device",
         ask);
  api.on("sycl::device::get_info", deviceInfo);
  api.on("sycl::kernel_handler::get_specialization_constant", specializationConstant);
  api.on("sycl::queue::(constructor)", constructQueue);
  api.on("sycl::event::(constructor)", [](Call &call) {
    return call.size() == 0 ? giveHandle(call, call.api.constant(0)) : Outcome();
  });
  api.on(
      "sycl::queue::submit",
      [&runtime](Call &call) { return submitGroup(call, runtime, call.self, 0); }, Relevant);
  api.on(
      "sycl::ext::oneapi::experimental::submit sycl::ext::oneapi::experimental::submit_with_event",
      [&runtime](Call &call) {
        return submitGroup(call, runtime, call.address(0),
                           call.className(1).ends_with("::properties") ? 2 : 1);
      },
      Relevant);
  api.on("sycl::handler::depends_on", [&runtime](Call &call) {
    addEvents(call, groupOf(call.api, runtime, call.self));
    return Done;
  });
  api.on(
      "sycl::handler::host_task", [&runtime](Call &call) { return hostTask(call, runtime); },
      Relevant);
  api.on(
      "sycl::handler::ext_oneapi_barrier sycl::queue::ext_oneapi_submit_barrier "
      "sycl::ext::oneapi::experimental::barrier sycl::ext::oneapi::experimental::partial_barrier",
      [&runtime](Call &call) { return barrier(call, runtime); }, Relevant);
  // Work that is described elsewhere, or an order against another API.
  for (const char *name :
       {"ext_oneapi_graph", "ext_oneapi_copy", "ext_oneapi_signal_external_semaphore",
        "ext_oneapi_wait_external_semaphore", "ext_oneapi_set_external_event",
        "ext_codeplay_enqueue_native_command"})
    api.on(std::string("sycl::queue::") + name + " sycl::handler::" + name, unfollowedCommand,
           Relevant);
  api.on("sycl::ext::oneapi::experimental::execute_graph sycl::get_native", unfollowedCommand);
  api.on("sycl::queue::wait sycl::queue::wait_and_throw", waitForQueue, Relevant);
  api.on("sycl::event::wait sycl::event::wait_and_throw sycl::event::get_profiling_info",
         waitForEvents, Relevant);
  api.on(
      "sycl::queue::ext_oneapi_empty sycl::queue::khr_empty",
      [](Call &call) { return poll(call.api, [&] { waitForQueue(call); }); }, Relevant);
  api.on("sycl::event::get_info", eventInfo, Relevant);
}

} // namespace hetcheck::sycl
