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
    const Term queue = queueOf(call.api, call.value(0));
    Capture capture{call.api.run().events.size()};
    // The edges' data comes between the nodes and their count.
    if (call.name.contains("ToGraph")) capture.position = GraphDrafts::positionIn(call, 1, 2, 4);
    captures_[queue] = std::move(capture);
  }

  void end(Call &call) {
    ApiContext &api = call.api;
    RecordedGraph graph{queueOf(api, call.value(0))};
    std::vector<HostEvent> &events = api.run().events;
    const auto found = captures_.find(graph.origin);
    if (found == captures_.end() || found->second.firstEvent > events.size()) {
      giveBack(call, 1, api.newHandle("graph"));
      return api.emit(Unfollowed{{}, true, true});
    }
    Capture capture = std::move(found->second);
    captures_.erase(found);
    const Term guard = api.guard();
    const std::size_t depth = api.varying().size();
    // A stream joins the capture by waiting for an event that was recorded in it.
    std::vector<Term> captured{graph.origin};
    const auto isCaptured = [&](Term name) { return llvm::is_contained(captured, name); };
    for (HostEvent &event : std::span(events).subspan(capture.firstEvent)) {
      const auto *command = std::get_if<Command>(&event.what);
      if (!command || event.counters.size() < depth) continue;
      const bool isElsewhere = command->queue && command->queue.isConstant() &&
                               graph.origin.isConstant() && !isCaptured(command->queue);
      if (isElsewhere && llvm::none_of(command->after, isCaptured)) continue;
      captured.push_back(command->queue);
      if (!command->isExternal) captured.push_back(command->event);
      HostEvent &kept = graph.commands.emplace_back(event);
      kept.guard = assuming(kept.guard, guard);
      kept.counters.assign(event.counters.begin() + std::ptrdiff_t(depth), event.counters.end());
      event.guard = both(event.guard, negation(guard));
    }
    if (!capture.position.graph) capture.position = {drafts_.create(api), std::vector<Term>()};
    drafts_.addNode(api, capture.position, api.here(), {.name = "the captured work"},
                    std::move(graph));
    if (capture.isEdited) drafts_.forget(capture.position.graph);
    giveBack(call, 1, capture.position.graph);
  }

  /// The program gives the work that is captured next other dependencies than its stream's.
  void editCaptures() {
    for (auto &[queue, capture] : captures_) capture.isEdited = true;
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
        if (found != graphs_.end())
          replay(api, found->second, queueOf(api, stream));
        else
          api.emit(Unfollowed{{}, false, true});
      });
    enqueue(api, stream, marker);
  }

  void instantiate(Call &call) {
    ApiContext &api = call.api;
    const Term handle = api.newHandle("graph");
    if (std::optional<RecordedGraph> built = drafts_.finish(api, call.value(1)))
      graphs_[handle] = std::move(*built);
    guards_[handle] = api.guard();
    giveBack(call, 0, handle);
  }

  /// The kernels of an executable graph that has not run never do with the arguments that it had.
  void update(Call &call) {
    ApiContext &api = call.api;
    const Term executable = assuming(call.value(0), api.guard());
    const auto old = graphs_.find(executable);
    std::optional<RecordedGraph> built = drafts_.finish(api, call.value(1));
    // One that is updated in a branch or a loop may be either graph afterwards.
    if (old == graphs_.end() || !built || !api.varying().empty() ||
        api.guard() != guards_[executable])
      return forgetArguments(call);
    for (const HostEvent &event : std::exchange(old->second, std::move(*built)).commands) {
      const std::optional<std::size_t> launch = std::get<Command>(event.what).launch;
      const auto starts = [&](const HostEvent &other) {
        return std::get<Command>(other.what).launch == launch;
      };
      if (launch && llvm::none_of(old->second.commands, starts)) cancelUnlessRun(api, *launch);
    }
  }

  /// The graphs that the call is given may no longer do what was recorded.
  void forgetArguments(Call &call) {
    for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
      if (!isGraphHandle(call.api, argument) || call.value(index).is(0)) continue;
      if (const MemoryObject *object = call.api.objectOf(call.value(index));
          !object || object->space == Space::Unknown)
        drafts_.forgetAll();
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
    std::vector<Term> queues{queue};
    for (HostEvent &captured : renamed(api, graph, queue)) {
      auto &command = std::get<Command>(captured.what);
      if (command.launch && *command.launch >= api.program().launches.size()) continue;
      if (!llvm::is_contained(queues, command.queue)) {
        queues.push_back(command.queue);
        api.emit(NewQueue{command.queue, api.constant(1), {}});
      }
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

  struct Capture {
    std::size_t firstEvent = 0;
    /// Its graph is null if the capture makes a new one.
    GraphDrafts::Position position;
    bool isEdited = false;
  };

  /// By the stream that began them.
  TermMap<Capture> captures_;
  /// The executable ones.
  TermMap<RecordedGraph> graphs_;
  /// Under which each of them was made.
  TermMap<Term> guards_;
  GraphDrafts drafts_;
};

} // namespace

void addCudaGraphs(ApiContext &api) {
  const auto graphs = std::make_shared<Graphs>();
  addGraphNodes(api, {graphs, &graphs->drafts()});
  onHostCall(api,
             "@StreamBeginCapture cuStreamBeginCapture @StreamBeginCaptureToGraph "
             "cuStreamBeginCaptureToGraph",
             [graphs](Call &call) { graphs->begin(call); });
  onHostCall(api, "@StreamEndCapture cuStreamEndCapture",
             [graphs](Call &call) { graphs->end(call); });
  onHostCall(api, "@GraphLaunch cuGraphLaunch", [graphs](Call &call) { graphs->launch(call); });
  onHostCall(api,
             "@GraphInstantiate @GraphInstantiateWithFlags @GraphInstantiateWithParams "
             "cuGraphInstantiate cuGraphInstantiateWithFlags",
             [graphs](Call &call) { graphs->instantiate(call); });
  onHostCall(api, "@StreamUpdateCaptureDependencies cuStreamUpdateCaptureDependencies",
             [graphs](Call &) { graphs->editCaptures(); });
  onHostCall(api, "@GraphExecUpdate", [graphs](Call &call) {
    graphs->update(call);
    for (std::size_t index = 2; index < call.size(); ++index)
      call.api.setContents(call.value(index), {}, Fill::Zero);
  });
  onHostCall(api, "@GraphCreate",
             [graphs](Call &call) { giveBack(call, 0, graphs->drafts().create(call.api)); });
  onHostCall(api, "@GraphClone", [graphs](Call &call) {
    giveBack(call, 0, graphs->drafts().clone(call.api, call.value(1)));
  });
  onHostCall(api, "@GraphNodeFindInClone", [](Call &call) { giveBack(call, 0, call.value(1)); });
  onHostCall(api, "@GraphAddDependencies",
             [graphs](Call &call) { graphs->drafts().addDependencies(call); });
  // Any other call that is given a graph may change it.
  api.on("*", [graphs](Call &call) -> Outcome {
    if (!call.api.launch() && call.name.contains("Graph") && !call.name.contains("Get") &&
        !call.name.contains("Upload") && !call.name.contains("Debug"))
      graphs->forgetArguments(call);
    return std::nullopt;
  });
}

} // namespace hetcheck
