// The kernels of OpenCL C, and their launches.
#include "Lanes.h"
#include "OpenClC.h"
#include "UnseenLaunch.h"

#include <clang/AST/Attr.h>

namespace hetcheck {
using namespace clang;
namespace {

bool isLocalPointer(QualType type) {
  return type->isPointerType() && type->getPointeeType().getAddressSpace() == LangAS::opencl_local;
}

std::optional<Axes> requiredSize(ApiContext &api, const FunctionDecl &kernel) {
  const auto *required = kernel.getAttr<ReqdWorkGroupSizeAttr>();
  if (!required) return std::nullopt;
  return Axes{api.value(required->getXDim()), api.value(required->getYDim()),
              api.value(required->getZDim())};
}

Launch launchOf(ApiContext &api, const FunctionDecl &kernel) {
  Launch launch;
  launch.kernel = api.declareKernel(kernel.getName(), kernel.getLocation());
  if (const auto *required = kernel.getAttr<OpenCLIntelReqdSubGroupSizeAttr>())
    launch.warpSize = required->getSubGroupSize();
  else
    launch.warpSize = 0;
  return launch;
}

std::size_t run(ApiContext &api, const FunctionDecl &kernel, const Launch &launch,
                std::span<const Argument> given) {
  return api.runKernel(launch, {}, [&] {
    std::vector<Argument> arguments(given.begin(), given.end());
    for (unsigned index = 0; index < kernel.getNumParams() && index < arguments.size(); ++index) {
      const ParmVarDecl &parameter = *kernel.getParamDecl(index);
      if (!isLocalPointer(parameter.getType())) continue;
      api.setLocation(parameter.getLocation());
      const Term address = api.allocate(Space::Shared, parameter.getName(), arguments[index].term);
      api.objectOf(address)->elementSize =
          static_cast<std::uint32_t>(api.sizeOf(parameter.getType()->getPointeeType()));
      arguments[index] = {address, parameter.getType()};
    }
    api.enterKernel(kernel, std::nullopt, arguments);
    // Groups of one stand for any size only if the work-items do not work together.
    if (!launch.hasGroups && !api.launch()->barriers.empty())
      api.doubtLaunch("a work-group size that is left to the runtime");
  });
}

void runUnseen(ApiContext &api, const FunctionDecl &kernel) {
  api.runEntry(kernel.getNameAsString(), [&] {
    api.setLocation(kernel.getLocation());
    Launch launch = launchOf(api, kernel);
    // A macro picks the attribute for one vendor, and the source's defaults may be for another.
    if (const auto *required = kernel.getAttr<OpenCLIntelReqdSubGroupSizeAttr>();
        required && required->getLocation().isMacroID() && api.unit().usesDefaultMacros())
      launch.warpSize = 0;
    sizeUnseenLaunch(api, launch, kernel, requiredSize(api, kernel));
    std::vector<Argument> arguments;
    for (const ParmVarDecl *parameter : kernel.parameters()) {
      const QualType type = parameter->getType();
      if (isLocalPointer(type))
        arguments.push_back({Term(), type});
      else if (type->isImageType())
        arguments.push_back(
            {api.allocate(Space::Device, parameter->getName(), {}, Fill::Data), type});
      else
        arguments.push_back(api.inputArgument(*parameter));
    }
    describeArguments(api, launch, kernel, arguments);
    run(api, kernel, launch, arguments);
  });
}

class OpenClKernels : public Api {
public:
  explicit OpenClKernels(ApiContext &api) : api_(api) {}
  void finish() override {
    if (api_.context().getLangOpts().OpenCL) evaluateUnlaunchedOpenClKernels(api_);
  }

private:
  ApiContext &api_;
};

} // namespace

std::size_t evaluateOpenClLaunch(ApiContext &api, const FunctionDecl &kernel, const Site *site,
                                 const WorkSizes &sizes, std::span<const Argument> arguments) {
  Launch launch = launchOf(api, kernel);
  launch.site = site;
  launch.rank = sizes.rank;
  launch.globalOffset = sizes.offset;
  const std::optional<Axes> required = requiredSize(api, kernel);
  for (unsigned axis = 0; axis < std::min(sizes.rank, 3U); ++axis) {
    const Term local = sizes.local[axis] ? sizes.local[axis]
                       : required        ? (*required)[axis]
                                         : Term();
    const Term global = sizes.global[axis];
    const std::string suffix = std::string(".") + "xyz"[axis];
    launch.blockSize[axis] = local ? local : api.constant(1);
    launch.gridSize[axis] =
        global ? floorDiv(global + launch.blockSize[axis] - 1, launch.blockSize[axis])
                     .tagged(global.tag())
               : api.freeSize("grid" + suffix, MaxGridSize);
    if (global && !floorMod(global, launch.blockSize[axis]).is(0)) launch.globalSize[axis] = global;
    launch.hasGroups &= static_cast<bool>(local);
  }
  return run(api, kernel, launch, arguments);
}

void evaluateUnlaunchedOpenClKernels(ApiContext &api) {
  std::set<std::size_t> launched;
  for (const Launch &launch : api.program().launches) launched.insert(launch.kernel);
  for (const Decl *declaration : api.unit().declarations()) {
    const auto *kernel = dyn_cast<FunctionDecl>(declaration);
    if (!kernel || !kernel->hasAttr<DeviceKernelAttr>() || !kernel->doesThisDeclarationHaveABody())
      continue;
    const std::size_t index = api.declareKernel(kernel->getName(), kernel->getLocation());
    if (kernel->isInvalidDecl())
      api.kernel(index).whyNotAnalysed = "its declaration has a parse error";
    else if (!launched.contains(index))
      runUnseen(api, *kernel);
  }
}

void addOpenClC(ApiContext &api) {
  api.add(std::make_unique<OpenClKernels>(api));
  addOpenClBuiltins(api);
}

} // namespace hetcheck
