// The kernels of OpenCL C, and their launches.
#include "Lanes.h"
#include "OpenClC.h"

#include <clang/AST/Attr.h>

namespace hetcheck {
using namespace clang;
namespace {

bool isLocalPointer(QualType type) {
  return type->isPointerType() && type->getPointeeType().getAddressSpace() == LangAS::opencl_local;
}

std::optional<Axes> requiredSize(Evaluator &evaluator, const FunctionDecl &kernel) {
  const auto *required = kernel.getAttr<ReqdWorkGroupSizeAttr>();
  if (!required) return std::nullopt;
  return Axes{evaluator.value(required->getXDim()), evaluator.value(required->getYDim()),
              evaluator.value(required->getZDim())};
}

Launch launchOf(Evaluator &evaluator, const FunctionDecl &kernel) {
  Launch launch;
  launch.kernel = evaluator.declareKernel(kernel.getName(), kernel.getLocation());
  if (const auto *required = kernel.getAttr<OpenCLIntelReqdSubGroupSizeAttr>())
    launch.warpSize = required->getSubGroupSize();
  else
    launch.warpSize = 0;
  return launch;
}

std::size_t run(Evaluator &evaluator, const FunctionDecl &kernel, const Launch &launch,
                std::span<const Argument> given) {
  return evaluator.runKernel(launch, {}, [&] {
    std::vector<Argument> arguments(given.begin(), given.end());
    for (unsigned index = 0; index < kernel.getNumParams() && index < arguments.size(); ++index) {
      const ParmVarDecl &parameter = *kernel.getParamDecl(index);
      if (!isLocalPointer(parameter.getType())) continue;
      evaluator.setLocation(parameter.getLocation());
      const Term address =
          evaluator.allocate(Space::Shared, parameter.getName(), arguments[index].term);
      evaluator.objectOf(address)->elementSize =
          static_cast<std::uint32_t>(evaluator.sizeOf(parameter.getType()->getPointeeType()));
      arguments[index] = {address, parameter.getType()};
    }
    evaluator.enterKernel(kernel, std::nullopt, arguments);
  });
}

void runUnseen(Evaluator &evaluator, const FunctionDecl &kernel) {
  evaluator.runEntry(kernel.getNameAsString(), [&] {
    evaluator.setLocation(kernel.getLocation());
    Launch launch = launchOf(evaluator, kernel);
    // A macro picks the attribute for one vendor, and the source's defaults may be for another.
    if (const auto *required = kernel.getAttr<OpenCLIntelReqdSubGroupSizeAttr>();
        required && required->getLocation().isMacroID() && evaluator.unit().usesDefaultMacros())
      launch.warpSize = 0;
    sizeUnseenLaunch(evaluator, launch, kernel, requiredSize(evaluator, kernel));
    std::vector<Argument> arguments;
    for (const ParmVarDecl *parameter : kernel.parameters()) {
      const QualType type = parameter->getType();
      if (isLocalPointer(type))
        arguments.push_back({Term(), type});
      else if (type->isImageType())
        arguments.push_back(
            {evaluator.allocate(Space::Device, parameter->getName(), {}, Fill::Data), type});
      else
        arguments.push_back(evaluator.inputArgument(*parameter));
    }
    run(evaluator, kernel, launch, arguments);
  });
}

class OpenClKernels : public Api {
public:
  explicit OpenClKernels(Evaluator &evaluator) : evaluator_(evaluator) {}
  void finish() override {
    if (evaluator_.context().getLangOpts().OpenCL) evaluateUnlaunchedOpenClKernels(evaluator_);
  }

private:
  Evaluator &evaluator_;
};

} // namespace

std::size_t evaluateOpenClLaunch(Evaluator &evaluator, const FunctionDecl &kernel, const Site *site,
                                 const WorkSizes &sizes, std::span<const Argument> arguments) {
  Launch launch = launchOf(evaluator, kernel);
  launch.site = site;
  launch.rank = sizes.rank;
  launch.globalOffset = sizes.offset;
  const std::optional<Axes> required = requiredSize(evaluator, kernel);
  for (unsigned axis = 0; axis < std::min(sizes.rank, 3U); ++axis) {
    const Term local = sizes.local[axis] ? sizes.local[axis]
                       : required        ? (*required)[axis]
                                         : Term();
    const Term global = sizes.global[axis];
    const std::string suffix = std::string(".") + "xyz"[axis];
    launch.blockSize[axis] = local ? local : evaluator.constant(1);
    launch.gridSize[axis] =
        global ? floorDiv(global + launch.blockSize[axis] - 1, launch.blockSize[axis])
                     .tagged(global.tag())
               : evaluator.freeSize("grid" + suffix, MaxGridSize);
    launch.hasGroups &= static_cast<bool>(local);
  }
  const std::size_t index = run(evaluator, kernel, launch, arguments);
  // Groups of one stand for any size only if the work-items do not work together.
  Launch &result = evaluator.program().launches[index];
  if (!launch.hasGroups && !result.barriers.empty())
    result.gaps.push_back({"a work-group size that is left to the runtime", true});
  return index;
}

void evaluateUnlaunchedOpenClKernels(Evaluator &evaluator) {
  std::set<std::size_t> launched;
  for (const Launch &launch : evaluator.program().launches) launched.insert(launch.kernel);
  for (const Decl *declaration : evaluator.unit().declarations()) {
    const auto *kernel = dyn_cast<FunctionDecl>(declaration);
    if (!kernel || !kernel->hasAttr<DeviceKernelAttr>() || !kernel->doesThisDeclarationHaveABody())
      continue;
    const std::size_t index = evaluator.declareKernel(kernel->getName(), kernel->getLocation());
    if (kernel->isInvalidDecl())
      evaluator.program().kernels[index].whyNotAnalysed = "its declaration has a parse error";
    else if (!launched.contains(index))
      runUnseen(evaluator, *kernel);
  }
}

void addOpenClC(Evaluator &evaluator) {
  evaluator.add(std::make_unique<OpenClKernels>(evaluator));
  addOpenClBuiltins(evaluator);
}

} // namespace hetcheck
