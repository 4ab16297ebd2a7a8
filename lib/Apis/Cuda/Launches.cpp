// The kernels of CUDA and HIP, and their launches.
#include "Cuda.h"
#include "Runtime.h"
#include "UnseenLaunch.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>

namespace hetcheck {
using namespace clang;
namespace {

std::size_t declare(ApiContext &api, const FunctionDecl &kernel) {
  const FunctionDecl *pattern = kernel.getTemplateInstantiationPattern();
  return api.declareKernel(api.nameOf(kernel), (pattern ? pattern : &kernel)->getLocation());
}

/// What `__cluster_dims__` asks for, which the preludes make an annotation; null if nothing does.
Axes clusterOf(ApiContext &api, const FunctionDecl &kernel) {
  Axes size;
  for (const auto *annotation : kernel.specific_attrs<AnnotateAttr>()) {
    if (annotation->getAnnotation() != "cluster" || annotation->args_size() == 0) continue;
    size.fill(api.constant(1));
    for (const auto [side, given] : llvm::zip(size, annotation->args())) {
      const auto value =
          given->isValueDependent() ? std::nullopt : given->getIntegerConstantExpr(api.context());
      if (!value || !value->isStrictlyPositive()) return {};
      side = api.constant(value->getExtValue());
    }
  }
  return size;
}

Launch launchOf(ApiContext &api, const FunctionDecl &kernel) {
  Launch launch;
  launch.kernel = declare(api, kernel);
  launch.words = &CudaWords;
  launch.exitLeavesBarriers = true;
  launch.warpSize = warpSizeOf(api);
  if (const auto *bounds = kernel.getAttr<CUDALaunchBoundsAttr>();
      bounds && !bounds->getMaxThreads()->isValueDependent())
    if (const auto limit = bounds->getMaxThreads()->getIntegerConstantExpr(api.context()))
      launch.blockLimit = static_cast<unsigned>(limit->getLimitedValue(1024));
  launch.clusterSize = clusterOf(api, kernel);
  return launch;
}

/// The definition of a kernel that can be evaluated, or null.
const FunctionDecl *kernelAt(ApiContext &api, Term function) {
  const FunctionDecl *declaration = api.functionAt(function);
  const FunctionDecl *kernel = declaration ? api.definitionOf(*declaration) : nullptr;
  if (declaration && !kernel) api.noteUnfollowed(*declaration);
  return kernel && kernel->hasBody() && !kernel->isInvalidDecl() && !api.isLibrary(*kernel)
             ? kernel
             : nullptr;
}

std::size_t run(ApiContext &api, const FunctionDecl &kernel,
                const LaunchConfiguration &configuration, std::span<const Argument> arguments) {
  Launch launch;
  api.within(api.unitOf(kernel), [&] { launch = launchOf(api, kernel); });
  launch.site = api.here();
  launch.gridSize = configuration.grid;
  launch.blockSize = configuration.block;
  launch.isCooperative = configuration.isCooperative;
  if (!launch.clusterSize[0] && !configuration.cluster[0])
    launch.clusterSize.fill(api.constant(1));
  else if (!launch.clusterSize[0] && llvm::all_of(configuration.cluster, [](Term side) {
             return side.isConstant() && side.value() > 0;
           }))
    launch.clusterSize = configuration.cluster;
  return api.runKernel(launch, configuration.sharedBytes,
                       [&] { api.enterKernel(kernel, std::nullopt, arguments); });
}

/// Runs `body` for each function that `pointer` may hold.
void forEachFunction(ApiContext &api, Term pointer, llvm::function_ref<void(Term)> body) {
  for (const Target &target : targetsOf(assuming(pointer, api.guard())))
    api.branch(target.condition, [&] { body(api.constant(baseOf(target.object))); });
}

class CudaKernels : public Api {
public:
  explicit CudaKernels(ApiContext &api) : api_(api) {}

  bool isRelevant(const Stmt &statement) override { return isa<CUDAKernelCallExpr>(statement); }

  bool execute(const Stmt &statement) override {
    const auto *call = dyn_cast<CUDAKernelCallExpr>(&statement);
    if (!call) return false;
    const auto *chevrons = dyn_cast_or_null<CallExpr>(*std::next(call->child_begin()));
    if (!api_.launch() && (!chevrons || chevrons->isTypeDependent())) {
      api_.emit(Unfollowed{{}, true, true});
      return true;
    }
    if (api_.launch() || chevrons->getNumArgs() < 4) {
      api_.gap("a launch from device code", false);
      return true;
    }
    // In code that may also run on the device, Clang puts two arguments of its own first.
    const ArrayRef<const Expr *> given =
        ArrayRef(chevrons->getArgs(), chevrons->getNumArgs()).take_back(4);
    const LaunchConfiguration configuration{readDim3(api_, api_.evaluate(given[0])),
                                            readDim3(api_, api_.evaluate(given[1])),
                                            api_.value(given[2]), api_.value(given[3]), false};
    if (call->isTypeDependent() || call->containsErrors())
      return launchDespiteErrors(*call, configuration), true;
    const Term function = api_.evaluate(call->getCallee());
    std::vector<Argument> arguments;
    std::vector<Term> terms;
    for (const Expr *argument : call->arguments()) {
      terms.push_back(api_.evaluate(argument));
      arguments.push_back({terms.back(), argument->getType(),
                           argument->isGLValue() || !ApiContext::isScalar(argument->getType())});
    }
    forEachFunction(api_, function, [&](Term chosen) {
      api_.setLocation(call->getBeginLoc());
      const FunctionDecl *kernel = kernelAt(api_, chosen);
      const auto launch =
          kernel ? std::optional(run(api_, *kernel, configuration, arguments)) : std::nullopt;
      api_.setLocation(call->getBeginLoc());
      enqueue(api_, configuration.stream, kernelCommand(api_, launch, terms));
    });
    return true;
  }

  void survey(const FunctionDecl &function) override {
    if (!function.hasAttr<CUDAGlobalAttr>()) return;
    const std::size_t index = declare(api_, function);
    std::string &reason = api_.kernel(index).whyNotAnalysed;
    if (function.isInvalidDecl() && !function.isTemplateInstantiation())
      reason = "its declaration has a parse error";
    else if (!function.isTemplated() && !function.isInvalidDecl())
      instances_.emplace_back(index, &function);
    else if (reason.empty())
      reason = "a template with no instance that parses, even with stand-in arguments";
  }

  void finish() override {
    std::set<std::size_t> launched;
    for (const Launch &launch : api_.program().launches) launched.insert(launch.kernel);
    for (const auto &[index, kernel] : instances_)
      if (!launched.contains(index) || escaped_.contains(kernel))
        runUnseen(*kernel, launched.contains(index));
  }

  void noteEscape(const FunctionDecl &function) override { escaped_.insert(&function); }

private:
  /// The kernel that a launch names, although Clang has not resolved the call. Of a template only
  /// the instance with stand-in arguments will do: those of another may not suit these sizes.
  const FunctionDecl *kernelNamedBy(const Expr &callee) {
    const Expr *name = callee.IgnoreParenImpCasts();
    const Decl *named = name->getReferencedDeclOfCallee();
    if (const auto *overloads = dyn_cast<OverloadExpr>(name);
        overloads && overloads->getNumDecls() == 1)
      named = (*overloads->decls_begin())->getUnderlyingDecl();
    for (const auto &[index, kernel] : instances_)
      if (named &&
          (kernel->getCanonicalDecl() == named->getCanonicalDecl() ||
           (kernel->getPrimaryTemplate() &&
            kernel->getPrimaryTemplate()->getCanonicalDecl() == named->getCanonicalDecl() &&
            llvm::any_of(api_.unit().premisesOf(*kernel),
                         std::mem_fn(&Premise::isTemplateArgument)))))
        return kernel;
    return nullptr;
  }

  //   scale<<<blocks, 256>>>(data, Missing<int>::count);   // still has blocks of 256
  void launchDespiteErrors(const CUDAKernelCallExpr &call, const LaunchConfiguration &sizes) {
    const FunctionDecl *kernel = kernelNamedBy(*call.getCallee());
    std::vector<Argument> arguments;
    for (unsigned index = 0; kernel && index < kernel->getNumParams(); ++index) {
      const ParmVarDecl &parameter = *kernel->getParamDecl(index);
      const Expr *given = index < call.getNumArgs() ? call.getArg(index) : nullptr;
      const bool fits =
          given && !given->containsErrors() && !given->isTypeDependent() &&
          (given->getType()->isArithmeticType()
               ? parameter.getType()->isArithmeticType()
               : api_.context().hasSimilarType(given->getType(), parameter.getType()));
      arguments.push_back(fits ? Argument{api_.value(given), given->getType(),
                                          !ApiContext::isScalar(given->getType())}
                               : api_.inputArgument(parameter, Fill::Lost));
    }
    api_.setLocation(call.getBeginLoc());
    if (kernel)
      enqueue(api_, sizes.stream, kernelCommand(api_, run(api_, *kernel, sizes, arguments), {}));
    api_.emit(Unfollowed{{}, true, true});
  }

  void runUnseen(const FunctionDecl &kernel, bool isConjectured) {
    api_.runEntry(kernel.getNameAsString(), [&] {
      // Any host code may have given the instance a stand-in for an argument.
      if (kernel.isTemplateInstantiation())
        for (const HostRun &run : llvm::drop_end(api_.program().runs))
          for (const Premise &premise : run.premises)
            if (premise.isChoice() && !premise.isTemplateArgument)
              api_.run().premises.insert(premise);
      api_.setLocation(kernel.getLocation());
      Launch launch = launchOf(api_, kernel);
      launch.isConjectured = isConjectured;
      sizeUnseenLaunch(api_, launch, kernel);
      std::vector<Argument> arguments;
      for (const ParmVarDecl *parameter : kernel.parameters())
        arguments.push_back(api_.inputArgument(*parameter));
      const Term sharedBytes = describeArguments(api_, launch, kernel, arguments);
      api_.runKernel(launch, sharedBytes,
                     [&] { api_.enterKernel(kernel, std::nullopt, arguments); });
    });
  }

  ApiContext &api_;
  std::vector<std::pair<std::size_t, const FunctionDecl *>> instances_;
  std::set<const FunctionDecl *> escaped_;
};

} // namespace

Axes readDim3(ApiContext &api, Term address) {
  Axes sizes;
  for (unsigned axis = 0; axis < 3; ++axis)
    sizes[axis] = api.peek(address + Int(axis) * UnsignedType.bytes, UnsignedType);
  return sizes;
}

unsigned warpSizeOf(ApiContext &api) {
  if (!api.context().getLangOpts().HIP) return 32;
  return api.unit().macroText("__AMDGCN_WAVEFRONT_SIZE__") == "32" ? 32 : 64;
}

void launchWithArguments(ApiContext &api, Term function, const LaunchConfiguration &configuration,
                         std::span<const Argument> arguments) {
  std::vector<Term> terms;
  for (const Argument &argument : arguments) terms.push_back(argument.term);
  forEachFunction(api, function, [&](Term chosen) {
    const FunctionDecl *kernel = kernelAt(api, chosen);
    std::vector<Argument> converted(arguments.begin(), arguments.end());
    for (unsigned index = 0; kernel && index < kernel->getNumParams() && index < arguments.size();
         ++index) {
      const ParmVarDecl &parameter = *kernel->getParamDecl(index);
      Argument &argument = converted[index];
      if (argument.type->isArrayType())
        argument = {argument.term, api.context().getArrayDecayedType(argument.type)};
      else if ((argument.type->isRecordType() || parameter.getType()->isRecordType()) &&
               !api.context().hasSameUnqualifiedType(argument.type,
                                                     parameter.getType().getNonReferenceType()))
        argument = api.inputArgument(parameter, Fill::Lost);
    }
    const auto launch =
        kernel ? std::optional(run(api, *kernel, configuration, converted)) : std::nullopt;
    enqueue(api, configuration.stream, kernelCommand(api, launch, terms));
  });
}

void launchWithAddresses(ApiContext &api, Term function, const LaunchConfiguration &configuration,
                         Term parameters) {
  forEachFunction(api, function, [&](Term chosen) {
    const auto launch = evaluateLaunch(api, chosen, configuration, parameters);
    enqueue(api, configuration.stream, kernelCommand(api, launch, std::array{parameters}));
  });
}

std::optional<std::size_t> evaluateLaunch(ApiContext &api, Term function,
                                          const LaunchConfiguration &configuration,
                                          Term parameters) {
  const FunctionDecl *kernel = kernelAt(api, function);
  if (!kernel) return std::nullopt;
  std::vector<Argument> arguments;
  for (const ParmVarDecl *parameter : kernel->parameters())
    arguments.push_back(
        {api.peek(parameters + Int(arguments.size()) * PointerType.bytes, PointerType),
         parameter->getType().getNonReferenceType(), true});
  return run(api, *kernel, configuration, arguments);
}

Command kernelCommand(ApiContext &api, std::optional<std::size_t> launch,
                      std::span<const Term> pointers) {
  Command command{"the kernel"};
  command.launch = launch;
  for (const Term address : launch ? std::vector<Term>() : api.reachableFrom(pointers)) {
    if (api.objectOf(address)->space == Space::Stack) continue;
    api.setContents(address, {}, Fill::Data);
    command.mayTouch.push_back(address);
  }
  // It may also have pointers in the device's globals.
  if (!launch) command.mayTouch.push_back(api.lost(WordType));
  return command;
}

void addCudaLaunches(ApiContext &api) {
  api.add(std::make_unique<CudaKernels>(api));
  api.follow("dim3");
  addLaunchCalls(api);
}

void addCudaDevice(ApiContext &api) {
  addCudaLaunches(api);
  addCudaIntrinsics(api);
  addCudaAtomics(api);
  addTextures(api);
  addCooperativeGroups(api);
  addBarrierObjects(api);
  addBulkCopies(api);
  addClusters(api);
  addCub(api);
  addMatrixFragments(api);
  addPipelines(api);
  addPtx(api);
  addSurfaces(api);
}

} // namespace hetcheck
