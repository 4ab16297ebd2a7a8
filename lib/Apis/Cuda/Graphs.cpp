// Stream capture and graph launches. Captured calls are emitted like any others; the end of the
// capture withdraws them from the run, and each launch of the graph emits them again.
#include "Graphs.h"

namespace hetcheck {
namespace {

/// Whether an argument is a graph, an executable graph or a node.
bool isGraphHandle(Evaluator &evaluator, const Argument &argument) {
  if (!argument.type->isPointerType()) return false;
  const llvm::StringRef name = evaluator.className(argument.type->getPointeeType());
  return name.contains_insensitive("graph") && !name.contains_insensitive("graphics") &&
         argument.type->getPointeeType()->isIncompleteType();
}

class Graphs {
public:
  GraphDrafts &drafts() { return drafts_; }

  void begin(Call &call) {
    forgetArguments(call);
    const Term queue = queueOf(call.evaluator, call.value(0));
    starts_[queue] = call.evaluator.run().events.size();
  }

  void end(Call &call) {
    Evaluator &evaluator = call.evaluator;
    RecordedGraph graph{queueOf(evaluator, call.value(0))};
    const Term handle = evaluator.newHandle("graph");
    giveBack(call, 1, handle);
    std::vector<HostEvent> &events = evaluator.run().events;
    const auto start = starts_.find(graph.origin);
    if (start == starts_.end() || start->second > events.size())
      return evaluator.emit(Unfollowed{{}, true, true});
    const Term guard = evaluator.guard();
    const std::size_t depth = evaluator.varying().size();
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
    Evaluator &evaluator = call.evaluator;
    const Term executable = call.value(0);
    const Term stream = call.value(1);
    // Launches of one executable graph follow each other.
    const Command marker{.name = apiName(call), .dependences = {{executable, true}}};
    enqueue(evaluator, stream, marker);
    for (const Target &target : targetsOf(executable))
      evaluator.branch(target.condition, [&] {
        const auto found = graphs_.find(evaluator.constant(baseOf(target.object)));
        if (found != graphs_.end() && !drafts_.isExtended(found->first))
          replay(evaluator, found->second, queueOf(evaluator, stream));
        else
          evaluator.emit(Unfollowed{{}, false, true});
      });
    enqueue(evaluator, stream, marker);
  }

  void instantiate(Call &call) {
    Evaluator &evaluator = call.evaluator;
    Term handle = assuming(call.value(1), evaluator.guard());
    if (std::optional<RecordedGraph> built = drafts_.finish(evaluator, handle)) {
      handle = built->origin;
      graphs_[handle] = std::move(*built);
    }
    giveBack(call, 0, handle);
  }

  /// The graphs that the call is given may no longer do what was recorded.
  void forgetArguments(Call &call) {
    for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
      if (!isGraphHandle(call.evaluator, argument) || call.value(index).is(0)) continue;
      if (!call.value(index).isConstant()) drafts_.forgetAll();
      for (const Target &target : targetsOf(call.value(index))) {
        const Term handle = call.evaluator.constant(baseOf(target.object));
        graphs_.erase(handle);
        drafts_.forget(handle);
      }
    }
  }

private:
  static void replay(Evaluator &evaluator, const RecordedGraph &graph, Term queue) {
    if (!evaluator.isLive()) return;
    TermMap<Term> renamed{{graph.origin, queue}};
    const auto rename = [&](Term &name, bool isQueue) {
      if (!name) return;
      Term &fresh = renamed[name];
      if (!fresh) {
        fresh = evaluator.newHandle(isQueue ? "branch of the graph" : "node of the graph");
        if (isQueue) evaluator.emit(NewQueue{fresh, evaluator.constant(1), {}});
      }
      name = fresh;
    };
    for (const HostEvent &captured : graph.commands) {
      Command command = std::get<Command>(captured.what);
      if (command.launch && *command.launch >= evaluator.program().launches.size()) continue;
      // Handles that vary cannot be renamed, so such commands run in the launch's own stream.
      if (command.queue && command.queue.isConstant())
        rename(command.queue, true);
      else
        command.queue = queue;
      rename(command.event, false);
      for (Term &event : command.after) rename(event, false);
      command.blocks = {};
      if (command.destination) evaluator.setContents(command.destination->address, {}, Fill::Data);
      for (const TaskAccess &access : command.accesses)
        if (access.use.kind == HostUse::Kind::Write)
          evaluator.setContents(access.use.bytes.address, access.use.bytes.size, Fill::Lost);
      evaluator.emit(std::move(command));
      HostEvent &emitted = evaluator.run().events.back();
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

void addCudaGraphs(Evaluator &evaluator) {
  const auto graphs = std::make_shared<Graphs>();
  addGraphNodes(evaluator, {graphs, &graphs->drafts()});
  onHostCall(evaluator, "@StreamBeginCapture cuStreamBeginCapture @StreamBeginCaptureToGraph",
             [graphs](Call &call) { graphs->begin(call); });
  onHostCall(evaluator, "@StreamEndCapture cuStreamEndCapture",
             [graphs](Call &call) { graphs->end(call); });
  onHostCall(evaluator, "@GraphLaunch cuGraphLaunch",
             [graphs](Call &call) { graphs->launch(call); });
  onHostCall(evaluator,
             "@GraphInstantiate @GraphInstantiateWithFlags @GraphInstantiateWithParams @GraphClone "
             "cuGraphInstantiate cuGraphInstantiateWithFlags",
             [graphs](Call &call) { graphs->instantiate(call); });
  // Any other call that is given a graph may change it.
  evaluator.on("*", [graphs](Call &call) -> Outcome {
    if (!call.evaluator.launch() && call.name.contains("Graph") && !call.name.contains("Get") &&
        !call.name.contains("Upload") && !call.name.contains("Debug"))
      graphs->forgetArguments(call);
    return std::nullopt;
  });
}

} // namespace hetcheck
