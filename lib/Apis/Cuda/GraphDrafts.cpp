// The nodes and edges of graphs. Each node is a command on a queue of its own.
#include "Graphs.h"
#include "Runtime.h"

namespace hetcheck {
namespace {

constexpr Int MaxDependencies = 256;
constexpr Advice NodeAdvice{"wait for the stream that the graph is launched on before this",
                            "make this node depend on the first", ""};

/// Nothing unless each handle is known.
std::optional<std::vector<Term>> handlesAt(ApiContext &api, Term array, Term count) {
  if (!count.isConstant() || count.value() > MaxDependencies) return std::nullopt;
  std::vector<Term> handles;
  for (Int index = 0; index < count.value(); ++index)
    handles.push_back(
        assuming(api.peek(array + index * PointerType.bytes, PointerType), api.guard()));
  if (!llvm::all_of(handles, [](Term handle) { return handle.isConstant(); })) return std::nullopt;
  return handles;
}

/// The command that adding `node` left at `index`; null if the evaluator has rewound past it.
const Command *commandOf(Term node, std::span<const HostEvent> events, std::size_t index) {
  const auto *added = index < events.size() ? std::get_if<Command>(&events[index].what) : nullptr;
  return added && added->event == node ? added : nullptr;
}

} // namespace

std::vector<HostEvent> renamed(ApiContext &api, const RecordedGraph &graph, Term queue) {
  if (graph.commands.empty()) return {};
  TermMap<Term> names{{graph.origin, queue}};
  const auto rename = [&](Term &name, std::string_view kind) {
    if (!name) return;
    Term &fresh = names[name];
    if (!fresh) fresh = api.newHandle(kind);
    name = fresh;
  };
  std::vector<HostEvent> commands = graph.commands;
  for (HostEvent &event : commands) {
    auto &command = std::get<Command>(event.what);
    // Handles that vary cannot be renamed, so such commands run in the launch's own stream.
    if (command.queue && command.queue.isConstant())
      rename(command.queue, "branch of the graph");
    else
      command.queue = queue;
    if (command.isExternal) continue;
    rename(command.event, "node of the graph");
    for (Term &other : command.after) rename(other, "node of the graph");
  }
  return commands;
}

void cancelUnlessRun(ApiContext &api, std::size_t launch) {
  const bool hasRun = llvm::any_of(api.run().events, [&](const HostEvent &event) {
    const auto *command = std::get_if<Command>(&event.what);
    return command && command->launch == launch && !event.guard.is(0);
  });
  if (!hasRun && launch < api.program().launches.size()) api.cancel(launch);
}

bool GraphDrafts::Draft::holds(Term handle) const {
  return llvm::any_of(nodes, [&](const Node &node) { return node.handle == handle; });
}

Term GraphDrafts::create(ApiContext &api) {
  const Term handle = api.newHandle("graph");
  drafts_[handle] = {api.guard(), api.run().events.size(), api.varying().size()};
  return handle;
}

Term GraphDrafts::clone(ApiContext &api, Term graph) {
  const Term handle = api.newHandle("graph");
  if (!finish(api, graph)) return handle;
  Draft copy = drafts_.at(assuming(graph, api.guard()));
  copy.firstEvent = api.run().events.size();
  copy.depth = api.varying().size();
  drafts_[handle] = std::move(copy);
  return handle;
}

GraphDrafts::Draft *GraphDrafts::toExtend(ApiContext &api, Term graph) {
  const auto found = drafts_.find(graph);
  // A call in a summarised loop stands for many, whose nodes cannot be told apart.
  if (found != drafts_.end() && api.varying().size() == found->second.depth) return &found->second;
  // A graph that was lost may be any, or a child of any.
  const MemoryObject *object = api.objectOf(graph);
  if (!graph.isConstant() || !object || object->space == Space::Unknown) forgetAll();
  forget(graph);
  return nullptr;
}

GraphDrafts::Position GraphDrafts::positionIn(Call &call, std::size_t graph,
                                              std::size_t dependencies, std::size_t count) {
  return {assuming(call.value(graph), call.api.guard()),
          handlesAt(call.api, call.value(dependencies), call.value(count))};
}

std::optional<GraphDrafts::Node> GraphDrafts::record(ApiContext &api, Term handle, const Site *site,
                                                     Command command) {
  if (command.destination) api.setContents(command.destination->address, {}, Fill::Data);
  command.queue = api.newHandle("branch of the graph");
  command.event = handle;
  command.advice = &NodeAdvice;
  std::vector<HostEvent> &events = api.run().events;
  const std::size_t index = events.size();
  if (command.launch) kernelNodes_[handle] = index;
  api.emit(std::move(command));
  if (events.size() == index) return std::nullopt;
  events.back().site = site;
  // It runs only when the graph is launched.
  return Node{handle, std::exchange(events.back().guard, api.constant(0)), index};
}

Term GraphDrafts::addNode(ApiContext &api, const Position &position, const Site *site,
                          Command command, RecordedGraph body) {
  const Term handle = api.newHandle("node");
  const std::optional<Node> node = record(api, handle, site, std::move(command));
  Draft *draft = node ? toExtend(api, position.graph) : nullptr;
  if (!draft) return handle;
  if (position.after &&
      llvm::all_of(*position.after, [&](Term other) { return draft->holds(other); }))
    draft->nodes.push_back({handle, assuming(node->guard, draft->guard), node->index,
                            *position.after, std::move(body)});
  else
    forget(position.graph);
  return handle;
}

bool GraphDrafts::replace(ApiContext &api, Term node, const Site *site, Command command) {
  node = assuming(node, api.guard());
  const auto holdsIt = [&](const auto &entry) { return entry.second.holds(node); };
  // A clone's node is not told from the original's.
  if (llvm::count_if(drafts_, holdsIt) != 1) return false;
  Draft &draft = llvm::find_if(drafts_, holdsIt)->second;
  Node &old = *std::ranges::find(draft.nodes, node, &Node::handle);
  if (api.varying().size() != draft.depth || assuming(api.guard(), draft.guard) != old.guard)
    return false;
  const std::optional<Node> fresh = record(api, node, site, std::move(command));
  if (fresh) old.index = fresh->index;
  return fresh.has_value();
}

void GraphDrafts::addDependencies(Call &call) {
  // CUDA 13 takes the edges' data before their count. It may weaken an edge, which is ignored.
  const Position sources = positionIn(call, 0, 1, call.size() - 1);
  const Position targets = positionIn(call, 0, 2, call.size() - 1);
  Draft *draft = toExtend(call.api, sources.graph);
  if (!draft) return;
  if (!sources.after || !targets.after) return forget(sources.graph);
  for (const auto [source, target] : llvm::zip(*sources.after, *targets.after)) {
    if (!draft->holds(source) || !draft->holds(target)) return forget(sources.graph);
    std::ranges::find(draft->nodes, target, &Node::handle)->after.push_back(source);
  }
}

void GraphDrafts::dropUnusedParameters(ApiContext &api, Term node) {
  const std::span<const HostEvent> events = api.run().events;
  const auto found = kernelNodes_.find(node);
  if (found == kernelNodes_.end()) return;
  const std::size_t index = found->second;
  kernelNodes_.erase(found);
  const Command *added = commandOf(node, events, index);
  if (added && added->launch) cancelUnlessRun(api, *added->launch);
}

void GraphDrafts::forget(Term handle) {
  std::erase_if(drafts_, [&](const auto &entry) {
    return entry.first == handle || entry.second.holds(handle);
  });
}

std::optional<RecordedGraph> GraphDrafts::finish(ApiContext &api, Term graph) const {
  graph = assuming(graph, api.guard());
  const auto found = drafts_.find(graph);
  const std::span<const HostEvent> events = api.run().events;
  if (found == drafts_.end() || found->second.firstEvent > events.size()) return std::nullopt;
  const Draft &draft = found->second;
  const auto isOwn = [&](Term handle) { return handle == graph || draft.holds(handle); };
  for (const HostEvent &event : events.subspan(draft.firstEvent))
    if (const auto *code = std::get_if<Unfollowed>(&event.what);
        code && (code->reachesAll || llvm::any_of(code->reachable, isOwn)))
      return std::nullopt;

  RecordedGraph recorded{api.newHandle("graph")};
  const auto add = [&](const Site *site, Term guard, Command command) {
    recorded.commands.push_back({site, guard, {}, std::move(command)});
  };
  const Term start = api.newHandle("node");
  add(api.here(), api.constant(1), {.name = "the graph", .queue = recorded.origin, .event = start});
  Command end{.name = "the graph", .queue = recorded.origin};
  // The model's edges only point back, so each node goes after those that it depends on.
  std::vector<const Node *> waiting;
  for (const Node &node : draft.nodes) waiting.push_back(&node);
  while (!waiting.empty()) {
    const auto next = llvm::find_if(waiting, [&](const Node *node) {
      return llvm::none_of(waiting, [&](const Node *other) {
        return llvm::is_contained(node->after, other->handle);
      });
    });
    if (next == waiting.end()) return std::nullopt;
    const Node &node = **next;
    waiting.erase(next);
    const Command *added = commandOf(node.handle, events, node.index);
    if (!added) continue;
    const Site *site = events[node.index].site;
    Command command = *added;
    command.after = node.after;
    command.after.push_back(start);
    add(site, node.guard, std::move(command));
    for (HostEvent &inner : renamed(api, node.body, added->queue)) {
      inner.guard = both(inner.guard, node.guard);
      recorded.commands.push_back(std::move(inner));
    }
    if (!node.body.commands.empty())
      add(site, node.guard, {.name = added->name, .queue = added->queue, .event = node.handle});
    end.after.push_back(node.handle);
  }
  add(api.here(), api.constant(1), std::move(end));
  return recorded;
}

} // namespace hetcheck
