// What each kind of node of a graph does.
#include "Cuda.h"
#include "Graphs.h"

namespace hetcheck {
namespace {

/// The position of a node's own parameters in the call that adds it.
constexpr std::size_t Parameters = 4;

Command kernelNode(Call &call, std::size_t first) {
  ApiContext &api = call.api;
  const Fields fields(call, first);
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

Command copyNode(Call &call, std::size_t first) {
  const auto [to, from] = endsOfVolumeCopy(Fields(call, first));
  return {.name = "the copy node", .source = from, .destination = to};
}

Command linearCopyNode(Call &call, std::size_t first) {
  const Term size = call.value(first + 2);
  return {.name = "the copy node",
          .source = ByteRange{call.value(first + 1), size},
          .destination = ByteRange{call.value(first), size}};
}

Command fillNode(Call &call, std::size_t first) {
  const Fields fields(call, first);
  ByteRange bytes{fields["dst"], fields["width"] * fields["elementSize"]};
  if (!fields["height"].is(1)) bytes.repeats.push_back({fields["height"], fields["pitch"]});
  return {.name = "the fill node", .destination = bytes};
}

Command hostNode(Call &call, std::size_t first) {
  const Fields fields(call, first);
  const auto function = fields.find("fn");
  const auto data = fields.find("userData");
  if (!function || !data) return {.name = "the node"};
  return hostFunctionCommand(call.api, {fields["fn"], function->type},
                             std::array{Argument{fields["userData"], data->type}});
}

Command allocationNode(Call &call, std::size_t first) {
  const Fields fields(call, first);
  const Term address = call.api.allocate(Space::Device, "dptr", fields["bytesize"]);
  fields.set("dptr", address);
  return lifetimeCommand(call.api, "the allocation node", address, HostUse::Kind::Allocate);
}

Command symbolCopyNode(Call &call, std::size_t first) {
  const bool isUpload = call.name.contains("ToSymbol");
  const Term size = call.value(first + 2);
  const ByteRange symbol{symbolAt(call, isUpload ? first : first + 1) + call.value(first + 3),
                         size};
  const ByteRange other{call.value(isUpload ? first + 1 : first), size};
  return {.name = "the copy node",
          .source = isUpload ? other : symbol,
          .destination = isUpload ? symbol : other};
}

} // namespace

void addGraphNodes(ApiContext &api, const std::shared_ptr<GraphDrafts> &drafts) {
  const auto add = [drafts](Call &call, const Site *site, Command command,
                            RecordedGraph body = {}) {
    giveBack(call, 0,
             drafts->addNode(call.api, GraphDrafts::positionIn(call, 1, 2, 3), site,
                             std::move(command), std::move(body)));
  };
  // The call that changes a node has the same parameters after the node itself.
  const auto onNode = [&](llvm::StringRef adding, llvm::StringRef changing,
                          Command (*describe)(Call &, std::size_t)) {
    onHostCall(api, adding, [add, describe](Call &call) {
      const Site *site = call.api.here();
      add(call, site, describe(call, Parameters));
    });
    onHostQuery(api, changing, [drafts, describe](Call &call) -> Outcome {
      const Site *site = call.api.here();
      if (!drafts->replace(call.api, call.value(0), site, describe(call, 1))) return {};
      return call.api.constant(0);
    });
  };
  onNode("@GraphAddKernelNode", "", kernelNode);
  onNode("@GraphAddMemcpyNode", "@GraphMemcpyNodeSetParams", copyNode);
  onNode("@GraphAddMemcpyNode1D", "@GraphMemcpyNodeSetParams1D", linearCopyNode);
  onNode("@GraphAddMemcpyNodeToSymbol", "@GraphMemcpyNodeSetParamsToSymbol", symbolCopyNode);
  onNode("@GraphAddMemcpyNodeFromSymbol", "@GraphMemcpyNodeSetParamsFromSymbol", symbolCopyNode);
  onNode("@GraphAddMemsetNode", "@GraphMemsetNodeSetParams", fillNode);
  onNode("@GraphAddHostNode", "@GraphHostNodeSetParams", hostNode);
  onNode("@GraphAddMemAllocNode", "", allocationNode);
  onNode("@GraphAddMemFreeNode", "", [](Call &call, std::size_t first) {
    return lifetimeCommand(call.api, "the free node", call.value(first), HostUse::Kind::Free);
  });
  onNode("@GraphAddEmptyNode", "",
         [](Call &, std::size_t) { return Command{.name = "the empty node"}; });

  onHostCall(api, "@GraphAddEventRecordNode @GraphAddEventWaitNode", [add](Call &call) {
    ApiContext &own = call.api;
    RecordedGraph body{own.newHandle("graph")};
    Command command{.name = "the event's node", .queue = body.origin, .isExternal = true};
    if (call.name.contains("Record"))
      command.event = call.value(Parameters);
    else
      command.after = {call.value(Parameters)};
    body.commands.push_back({own.here(), own.constant(1), {}, std::move(command)});
    add(call, own.here(), {.name = "the event's node"}, std::move(body));
  });
  onHostCall(api, "@GraphAddChildGraphNode", [add, drafts](Call &call) {
    std::optional<RecordedGraph> child = drafts->finish(call.api, call.value(Parameters));
    add(call, call.api.here(), {.name = "the child graph"}, child.value_or(RecordedGraph()));
    if (!child) drafts->forget(call.value(1));
  });
  // The kernel is checked with its new parameters. The call goes on, to make the graph unknown.
  onHostQuery(api, "@GraphKernelNodeSetParams @GraphExecKernelNodeSetParams",
              [drafts](Call &call) -> Outcome {
                if (call.size() > 1 && kernelNode(call, call.size() - 1).launch)
                  drafts->dropUnusedParameters(call.api, call.value(call.size() - 2));
                return std::nullopt;
              });
}

} // namespace hetcheck
