// Graphs that are built node by node. Each node is a command on a queue of its own.
#include "Cuda.h"
#include "Graphs.h"

namespace hetcheck {
namespace {

/// The position of a node's own parameters in the call that adds it.
constexpr std::size_t Parameters = 4;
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

Command kernelNode(Call &call) {
  ApiContext &api = call.api;
  const Fields fields(call, call.size() - 1);
  const auto grid = fields.find("gridDim");
  const auto block = fields.find("blockDim");
  const Term arguments = fields["kernelParams"];
  std::optional<std::size_t> launch;
  if (grid && block && fields["extra"].is(0))
    launch = evaluateLaunch(
        api, fields["func"],
        {readDim3(api, grid->term), readDim3(api, block->term), fields["sharedMemBytes"]},
        arguments);
  return kernelCommand(api, launch, std::array{arguments, fields["extra"]});
}

Command copyNode(Call &call) {
  const auto [to, from] = endsOfVolumeCopy(Fields(call, Parameters));
  return {.name = "the copy node", .source = from, .destination = to};
}

Command linearCopyNode(Call &call) {
  const Term size = call.value(Parameters + 2);
  return {.name = "the copy node",
          .source = ByteRange{call.value(Parameters + 1), size},
          .destination = ByteRange{call.value(Parameters), size}};
}

Command fillNode(Call &call) {
  const Fields fields(call, Parameters);
  ByteRange bytes{fields["dst"], fields["width"] * fields["elementSize"]};
  if (!fields["height"].is(1)) bytes.repeats.push_back({fields["height"], fields["pitch"]});
  return {.name = "the fill node", .destination = bytes};
}

Command hostNode(Call &call) {
  const Fields fields(call, Parameters);
  const auto function = fields.find("fn");
  const auto data = fields.find("userData");
  if (!function || !data) return {.name = "the node"};
  return hostFunctionCommand(call.api, {fields["fn"], function->type},
                             std::array{Argument{fields["userData"], data->type}});
}

Command allocationNode(Call &call) {
  const Fields fields(call, Parameters);
  const Term address = call.api.allocate(Space::Device, "dptr", fields["bytesize"]);
  fields.set("dptr", address);
  return lifetimeCommand(call.api, "the allocation node", address, HostUse::Kind::Allocate);
}

} // namespace

bool GraphDrafts::Draft::holds(Term handle) const {
  return llvm::any_of(nodes, [&](const Node &node) { return node.handle == handle; });
}

void GraphDrafts::create(Call &call) {
  ApiContext &api = call.api;
  const Term handle = api.newHandle("graph");
  giveBack(call, 0, handle);
  drafts_[handle] = {api.guard(), api.run().events.size(), api.varying().size()};
}

GraphDrafts::Draft *GraphDrafts::toExtend(ApiContext &api, Term graph) {
  const auto found = drafts_.find(graph);
  // A call in a summarised loop stands for many, whose nodes cannot be told apart.
  if (found != drafts_.end() && api.varying().size() == found->second.depth) return &found->second;
  if (!graph.isConstant()) forgetAll();
  forget(graph);
  for (const Target &target : targetsOf(graph))
    extended_.push_back(api.constant(baseOf(target.object)));
  return nullptr;
}

void GraphDrafts::addNode(Call &call, const Site *site, Command command) {
  ApiContext &api = call.api;
  const Term graph = assuming(call.value(1), api.guard());
  const auto after = handlesAt(api, call.value(2), call.value(3));
  const Term handle = api.newHandle("node");
  giveBack(call, 0, handle);
  if (command.destination) api.setContents(command.destination->address, {}, Fill::Data);
  command.queue = api.newHandle("branch of the graph");
  command.event = handle;
  command.advice = &NodeAdvice;
  std::vector<HostEvent> &events = api.run().events;
  const std::size_t index = events.size();
  if (command.launch) kernelNodes_[handle] = index;
  api.emit(std::move(command));
  if (events.size() == index) return;
  events.back().site = site;
  // It runs only when the graph is launched.
  const Term guard = std::exchange(events.back().guard, api.constant(0));

  Draft *draft = toExtend(api, graph);
  if (!draft) return;
  if (!after || !llvm::all_of(*after, [&](Term other) { return draft->holds(other); }))
    return forget(graph);
  draft->nodes.push_back({handle, assuming(guard, draft->guard), index, *after});
}

void GraphDrafts::addDependencies(Call &call) {
  ApiContext &api = call.api;
  const Term graph = assuming(call.value(0), api.guard());
  Draft *draft = toExtend(api, graph);
  if (!draft) return;
  // CUDA 13 takes the edges' data before their count. It may weaken an edge, which is ignored.
  const Term count = call.value(call.size() - 1);
  const auto sources = handlesAt(api, call.value(1), count);
  const auto targets = handlesAt(api, call.value(2), count);
  if (!sources || !targets) return forget(graph);
  std::vector<Node> &nodes = draft->nodes;
  for (const auto [source, target] : llvm::zip(*sources, *targets)) {
    const auto first = std::ranges::find(nodes, source, &Node::handle);
    const auto second = std::ranges::find(nodes, target, &Node::handle);
    // The model's edges only point back.
    if (second == nodes.end() || first >= second) return forget(graph);
    second->after.push_back(source);
  }
}

void GraphDrafts::dropUnusedParameters(ApiContext &api, Term node) {
  const std::span<const HostEvent> events = api.run().events;
  const auto found = kernelNodes_.find(node);
  if (found == kernelNodes_.end()) return;
  const std::size_t index = found->second;
  kernelNodes_.erase(found);
  const Command *added = commandOf(node, events, index);
  if (!added || !added->launch) return;
  const bool hasRun = llvm::any_of(events.subspan(index + 1), [&](const HostEvent &event) {
    const auto *command = std::get_if<Command>(&event.what);
    return command && command->launch == added->launch;
  });
  if (!hasRun) api.cancel(*added->launch);
}

void GraphDrafts::forget(Term handle) {
  std::erase_if(drafts_, [&](const auto &entry) {
    return entry.first == handle || entry.second.holds(handle);
  });
}

std::optional<RecordedGraph> GraphDrafts::finish(ApiContext &api, Term graph) const {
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
  for (const Node &node : draft.nodes) {
    const Command *added = commandOf(node.handle, events, node.index);
    if (!added) continue;
    Command command = *added;
    command.after = node.after;
    command.after.push_back(start);
    add(events[node.index].site, node.guard, std::move(command));
    end.after.push_back(node.handle);
  }
  add(api.here(), api.constant(1), std::move(end));
  return recorded;
}

void addGraphNodes(ApiContext &api, const std::shared_ptr<GraphDrafts> &drafts) {
  const auto onNode = [&](llvm::StringRef names, Command (*describe)(Call &)) {
    onHostCall(api, names, [drafts, describe](Call &call) {
      const Site *site = call.api.here();
      drafts->addNode(call, site, describe(call));
    });
  };
  onHostCall(api, "@GraphCreate", [drafts](Call &call) { drafts->create(call); });
  onHostCall(api, "@GraphAddDependencies", [drafts](Call &call) { drafts->addDependencies(call); });
  // The kernel is checked with its new parameters. The call goes on, to make the graph unknown.
  onHostQuery(api, "@GraphKernelNodeSetParams @GraphExecKernelNodeSetParams",
              [drafts](Call &call) -> Outcome {
                if (call.size() > 1 && kernelNode(call).launch)
                  drafts->dropUnusedParameters(call.api, call.value(call.size() - 2));
                return std::nullopt;
              });
  onNode("@GraphAddKernelNode", kernelNode);
  onNode("@GraphAddMemcpyNode", copyNode);
  onNode("@GraphAddMemcpyNode1D", linearCopyNode);
  onNode("@GraphAddMemsetNode", fillNode);
  onNode("@GraphAddHostNode", hostNode);
  onNode("@GraphAddMemAllocNode", allocationNode);
  onNode("@GraphAddMemFreeNode", [](Call &call) {
    return lifetimeCommand(call.api, "the free node", call.value(Parameters), HostUse::Kind::Free);
  });
  onNode("@GraphAddEmptyNode", [](Call &) { return Command{.name = "the empty node"}; });
}

} // namespace hetcheck
