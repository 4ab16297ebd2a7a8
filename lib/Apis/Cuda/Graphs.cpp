// Stream capture and graph launches. Captured calls are emitted like any others; the end of the
// capture withdraws them from the run, and each launch of the graph emits them again.
#include "Graphs.h"

namespace hetcheck {
namespace {

/// Whether an argument is a graph, an executable graph or a node.
bool isGraphHandle(ApiContext &api, const Argument &argument) {
  if (!argument.type->isPointerType()) return false;
  const llvm::StringRef name = api.className(argument.type->getPointeeType());
  return name.contains_insensitive("graph") && !name.contains_insensitive("graphics") &&
         argument.type->getPointeeType()->isIncompleteType();
}

class Graphs {
public:
  GraphDrafts &drafts() { return drafts_; }

  void begin(Call &call) {
    forgetArguments(call);
    const Term queue = queueOf(call.api, call.value(0));
    starts_[queue] = call.api.run().events.size();
  }

  void end(Call &call) {
    ApiContext &api = call.api;
    RecordedGraph graph{queueOf(api, call.value(0))};
    const Term handle = api.newHandle("graph");
    giveBack(call, 1, handle);
    std::vector<HostEvent> &events = api.run().events;
    const auto start = starts_.find(graph.origin);
    if (start == starts_.end() || start->second > events.size())
      return api.emit(Unfollowed{{}, true, true});
    const Term guard = api.guard();
    const std::size_t depth = api.varying().size();
    // A stream joins the capture by waiting for an event that was recorded in it.
    std::vector<Term> captured{graph.origin};
    const auto isCaptured = [&](Term name) { return llvm::is_contained(captured, name); };
    for (HostEvent &event : std::span(events).subspan(start->second)) {
      const auto *command = std::get_if<Command>(&event.what);
      if (!command || event.counters.size() < depth) continue;
      const bool isElsewhere = command->queue && command->queue.isConstant() &&
                               graph.origin.isConstant() && !isCaptured(command->queue);
      if (isElsewhere && llvm::none_of(command->after, isCaptured)) continue;
      captured.insert(captured.end(), {command->queue, command->event});
      HostEvent &kept = graph.commands.emplace_back(event);
      kept.guard = assuming(kept.guard, guard);
      kept.counters.assign(event.counters.begin() + std::ptrdiff_t(depth), event.counters.end());
      event.guard = both(event.guard, negation(guard));
    }
    starts_.erase(start);
    graphs_[handle] = std::move(graph);
  }

  void launch(Call &call) {
    ApiContext &api = call.api;
    const Term executable = call.value(0);
    const Term stream = call.value(1);
    // Launches of one executable graph follow each other.
    const Command marker{.name = apiName(call), .dependences = {{executable, true}}};
    enqueue(api, stream, marker);
    for (const Target &target : targetsOf(executable))
      api.branch(target.condition, [&] {
        const auto found = graphs_.find(api.constant(baseOf(target.object)));
        if (found != graphs_.end() && !drafts_.isExtended(found->first))
          replay(api, found->second, queueOf(api, stream));
        else
          api.emit(Unfollowed{{}, false, true});
      });
    enqueue(api, stream, marker);
  }

  void instantiate(Call &call) {
    ApiContext &api = call.api;
    Term handle = assuming(call.value(1), api.guard());
    if (std::optional<RecordedGraph> built = drafts_.finish(api, handle)) {
      handle = built->origin;
      graphs_[handle] = std::move(*built);
    }
    giveBack(call, 0, handle);
  }

  /// The graphs that the call is given may no longer do what was recorded.
  void forgetArguments(Call &call) {
    for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
      if (!isGraphHandle(call.api, argument) || call.value(index).is(0)) continue;
      if (!call.value(index).isConstant()) drafts_.forgetAll();
      for (const Target &target : targetsOf(call.value(index))) {
        const Term handle = call.api.constant(baseOf(target.object));
        graphs_.erase(handle);
        drafts_.forget(handle);
      }
    }
  }

private:
  static void replay(ApiContext &api, const RecordedGraph &graph, Term queue) {
    if (!api.isLive()) return;
    TermMap<Term> renamed{{graph.origin, queue}};
    const auto rename = [&](Term &name, bool isQueue) {
      if (!name) return;
      Term &fresh = renamed[name];
      if (!fresh) {
        fresh = api.newHandle(isQueue ? "branch of the graph" : "node of the graph");
        if (isQueue) api.emit(NewQueue{fresh, api.constant(1), {}});
      }
      name = fresh;
    };
    for (const HostEvent &captured : graph.commands) {
      Command command = std::get<Command>(captured.what);
      if (command.launch && *command.launch >= api.program().launches.size()) continue;
      // Handles that vary cannot be renamed, so such commands run in the launch's own stream.
      if (command.queue && command.queue.isConstant())
        rename(command.queue, true);
      else
        command.queue = queue;
      rename(command.event, false);
      for (Term &event : command.after) rename(event, false);
      command.blocks = {};
      if (command.destination) api.setContents(command.destination->address, {}, Fill::Data);
      for (const TaskAccess &access : command.accesses)
        if (access.use.kind == HostUse::Kind::Write)
          api.setContents(access.use.bytes.address, access.use.bytes.size, Fill::Lost);
      api.emit(std::move(command));
      HostEvent &emitted = api.run().events.back();
      emitted.site = captured.site;
      emitted.guard = both(emitted.guard, captured.guard);
      llvm::append_range(emitted.counters, captured.counters);
    }
  }

  TermMap<std::size_t> starts_;
  TermMap<RecordedGraph> graphs_;
  GraphDrafts drafts_;
};

} // namespace

void addCudaGraphs(ApiContext &api) {
  const auto graphs = std::make_shared<Graphs>();
  addGraphNodes(api, {graphs, &graphs->drafts()});
  onHostCall(api, "@StreamBeginCapture cuStreamBeginCapture @StreamBeginCaptureToGraph",
             [graphs](Call &call) { graphs->begin(call); });
  onHostCall(api, "@StreamEndCapture cuStreamEndCapture",
             [graphs](Call &call) { graphs->end(call); });
  onHostCall(api, "@GraphLaunch cuGraphLaunch", [graphs](Call &call) { graphs->launch(call); });
  onHostCall(api,
             "@GraphInstantiate @GraphInstantiateWithFlags @GraphInstantiateWithParams @GraphClone "
             "cuGraphInstantiate cuGraphInstantiateWithFlags",
             [graphs](Call &call) { graphs->instantiate(call); });
  // Any other call that is given a graph may change it.
  api.on("*", [graphs](Call &call) -> Outcome {
    if (!call.api.launch() && call.name.contains("Graph") && !call.name.contains("Get") &&
        !call.name.contains("Upload") && !call.name.contains("Debug"))
      graphs->forgetArguments(call);
    return std::nullopt;
  });
}

} // namespace hetcheck
