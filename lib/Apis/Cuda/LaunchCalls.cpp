// The calls that launch a kernel without `<<<...>>>`.
#include "Cuda.h"
#include "Runtime.h"
#include "Spelling.h"

namespace hetcheck {
using namespace clang;
namespace {

constexpr Int MaxAttributes = 32;

Term functionIn(Call &call, std::size_t index) {
  const Argument &argument = call.arguments[index];
  return argument.type->isFunctionType() ? argument.term : call.value(index);
}

/// The two arguments after the stream, if it has them, are events to record around the kernel.
void betweenEvents(Call &call, Term stream, std::size_t first, llvm::function_ref<void()> launch) {
  const auto record = [&](std::size_t index) {
    if (index < call.size() && call.arguments[index].type->isPointerType() &&
        !call.value(index).is(0))
      enqueue(call.api, stream, {.name = apiName(call), .event = call.value(index)});
  };
  record(first);
  launch();
  record(first + 1);
}

Outcome launchBySizes(Call &call) {
  ApiContext &api = call.api;
  if (call.size() < 4 || !call.arguments[1].isAddress) return {};
  const auto optional = [&](std::size_t index) {
    return index < call.size() ? call.value(index) : api.constant(0);
  };
  const LaunchConfiguration configuration{readDim3(api, call.address(1)),
                                          readDim3(api, call.address(2)), optional(4), optional(5),
                                          call.name.contains("Cooperative")};
  betweenEvents(call, configuration.stream, 6, [&] {
    launchWithAddresses(api, functionIn(call, 0), configuration, call.value(3));
  });
  return api.constant(0);
}

/// What the attributes of a launch are not known to leave out, they may ask for.
void readAttributes(ApiContext &api, const Fields &fields, LaunchConfiguration &configuration) {
  const auto giveUp = [&] {
    configuration.isCooperative = true;
    configuration.cluster.fill(api.lost(UnsignedType));
  };
  const std::optional<Argument> list = fields.find("attrs");
  const Term count = fields["numAttrs"];
  if (!list || !count.isConstant() || count.value() > MaxAttributes) return giveUp();
  const QualType type = list->type->getPointeeType();
  for (Int index = 0; index < count.value(); ++index) {
    const Term attribute = api.advance(fields["attrs"], api.constant(index), type);
    const std::optional<Argument> id = api.field(attribute, type, "id");
    const std::optional<Argument> value = api.field(attribute, type, "val");
    const StringRef name = id ? enumerator(id->type, api.fieldValue(attribute, type, "id")) : "";
    if (name.empty()) return giveUp();
    configuration.isCooperative |= name.ends_with("Cooperative");
    if (name.ends_with("AttributeClusterDimension") && value)
      configuration.cluster = readDim3(api, value->term);
  }
}

Outcome launchByConfiguration(Call &call) {
  ApiContext &api = call.api;
  const Fields fields(call, 0);
  const std::optional<Argument> grid = fields.find("gridDim");
  const std::optional<Argument> block = fields.find("blockDim");
  if (call.size() < 2 || !grid || !block) return {};
  LaunchConfiguration configuration{readDim3(api, grid->term), readDim3(api, block->term),
                                    fields["dynamicSmemBytes"], fields["stream"], false};
  readAttributes(api, fields, configuration);
  if (apiName(call) == "cudaLaunchKernelExC" || apiName(call) == "hipLaunchKernelExC")
    launchWithAddresses(api, functionIn(call, 1), configuration, call.value(2));
  else
    launchWithArguments(api, functionIn(call, 1), configuration,
                        std::span(call.arguments).subspan(2));
  return api.constant(0);
}

// The module is taken to be made from the project's source that has a kernel of that name. Other
// code may load it too, so the kernel keeps its verdict for any arguments.
//   cuModuleLoad(&module, "scale.ptx");
//   cuModuleGetFunction(&function, module, "scale");     // extern "C" __global__ void scale(...)
Outcome findInModule(Call &call) {
  ApiContext &api = call.api;
  const std::optional<std::string> name = api.textAt(call.value(2));
  const FunctionDecl *kernel = name ? api.exportedKernel(*name) : nullptr;
  if (!kernel) return {};
  api.noteUnfollowed(*kernel);
  giveBack(call, 0, api.addressOf(*kernel));
  return api.constant(0);
}

/// The arguments from `first` on are the addresses of the kernel's own, or else a buffer of them.
/// With no sizes, or no source, the kernel may do anything to what they lead to.
void launchFromModule(Call &call, Term stream, std::size_t first,
                      std::optional<LaunchConfiguration> configuration = std::nullopt) {
  std::vector<Term> given;
  for (std::size_t index = first; index < std::min(call.size(), first + 2); ++index)
    given.push_back(call.value(index));
  betweenEvents(call, stream, first + 2, [&] {
    if (configuration &&
        llvm::all_of(llvm::drop_begin(given), [](Term rest) { return rest.is(0); }))
      launchWithAddresses(call.api, call.value(0), *configuration, call.value(first));
    else
      enqueue(call.api, stream, kernelCommand(call.api, std::nullopt, given));
  });
}

void launchFromModuleBySizes(Call &call) {
  const auto axesFrom = [&](std::size_t first) {
    return Axes{call.value(first), call.value(first + 1), call.value(first + 2)};
  };
  launchFromModule(call, call.value(8), 9,
                   LaunchConfiguration{axesFrom(1), axesFrom(4), call.value(7), call.value(8),
                                       call.name.contains("Cooperative")});
}

} // namespace

void addLaunchCalls(ApiContext &api) {
  onHostQuery(api, "@LaunchKernel @LaunchCooperativeKernel hipExtLaunchKernel", launchBySizes);
  onHostQuery(api, "@LaunchKernelEx @LaunchKernelExC", launchByConfiguration);
  onHostQuery(api, "cuModuleGetFunction hipModuleGetFunction", findInModule, Relevance::Plain);
  onHostCall(api,
             "cuLaunchKernel cuLaunchCooperativeKernel hipModuleLaunchKernel "
             "hipModuleLaunchCooperativeKernel",
             launchFromModuleBySizes);
  onHostCall(api, "hipExtModuleLaunchKernel hipHccModuleLaunchKernel",
             [](Call &call) { launchFromModule(call, call.value(8), 9); });
  onHostCall(api, "cuLaunchKernelEx hipDrvLaunchKernelEx",
             [](Call &call) { launchFromModule(call, Fields(call, 0)["hStream"], 2); });
}

} // namespace hetcheck
