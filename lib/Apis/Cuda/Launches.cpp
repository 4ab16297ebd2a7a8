// The kernels of CUDA and HIP, and their launches.
#include "Cuda.h"
#include "Lanes.h"
#include "Runtime.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>

namespace hetcheck {
using namespace clang;
namespace {

std::size_t declare(Evaluator &evaluator, const FunctionDecl &kernel) {
  const FunctionDecl *pattern = kernel.getTemplateInstantiationPattern();
  return evaluator.declareKernel(evaluator.nameOf(kernel),
                                 (pattern ? pattern : &kernel)->getLocation());
}

Launch launchOf(Evaluator &evaluator, const FunctionDecl &kernel) {
  Launch launch;
  launch.kernel = declare(evaluator, kernel);
  launch.exitLeavesBarriers = true;
  launch.warpSize = evaluator.context().getLangOpts().HIP ? 64 : 32;
  if (const auto *bounds = kernel.getAttr<CUDALaunchBoundsAttr>();
      bounds && !bounds->getMaxThreads()->isValueDependent())
    if (const auto limit = bounds->getMaxThreads()->getIntegerConstantExpr(evaluator.context()))
      launch.blockLimit = static_cast<unsigned>(limit->getLimitedValue(1024));
  return launch;
}

/// The definition of a kernel that can be evaluated, or null.
const FunctionDecl *kernelAt(Evaluator &evaluator, Term function) {
  const FunctionDecl *declaration = evaluator.functionAt(function);
  const FunctionDecl *kernel = declaration ? declaration->getDefinition() : nullptr;
  return kernel && kernel->hasBody() && !kernel->isInvalidDecl() && !evaluator.isLibrary(*kernel)
             ? kernel
             : nullptr;
}

std::size_t run(Evaluator &evaluator, const FunctionDecl &kernel,
                const LaunchConfiguration &configuration, std::span<const Argument> arguments) {
  Launch launch = launchOf(evaluator, kernel);
  launch.site = evaluator.here();
  launch.gridSize = configuration.grid;
  launch.blockSize = configuration.block;
  return evaluator.runKernel(launch, configuration.sharedBytes,
                             [&] { evaluator.enterKernel(kernel, std::nullopt, arguments); });
}

/// Runs `body` for each function that `pointer` may hold.
void forEachFunction(Evaluator &evaluator, Term pointer, llvm::function_ref<void(Term)> body) {
  for (const Target &target : targetsOf(assuming(pointer, evaluator.guard())))
    evaluator.branch(target.condition, [&] { body(evaluator.constant(baseOf(target.object))); });
}

class CudaKernels : public Api {
public:
  explicit CudaKernels(Evaluator &evaluator) : evaluator_(evaluator) {}

  bool isRelevant(const Stmt &statement) override { return isa<CUDAKernelCallExpr>(statement); }

  bool execute(const Stmt &statement) override {
    const auto *call = dyn_cast<CUDAKernelCallExpr>(&statement);
    if (!call) return false;
    const auto *chevrons = dyn_cast_or_null<CallExpr>(*std::next(call->child_begin()));
    if (!evaluator_.launch() && (!chevrons || chevrons->isTypeDependent())) {
      evaluator_.emit(Unfollowed{{}, true, true});
      return true;
    }
    if (evaluator_.launch() || chevrons->getNumArgs() < 4) {
      evaluator_.gap("a launch from device code", false);
      return true;
    }
    // In code that may also run on the device, Clang puts two arguments of its own first.
    const ArrayRef<const Expr *> given =
        ArrayRef(chevrons->getArgs(), chevrons->getNumArgs()).take_back(4);
    const LaunchConfiguration configuration{readDim3(evaluator_, evaluator_.evaluate(given[0])),
                                            readDim3(evaluator_, evaluator_.evaluate(given[1])),
                                            evaluator_.value(given[2]), evaluator_.value(given[3])};
    if (call->isTypeDependent() || call->containsErrors())
      return launchDespiteErrors(*call, configuration), true;
    const Term function = evaluator_.evaluate(call->getCallee());
    std::vector<Argument> arguments;
    std::vector<Term> terms;
    for (const Expr *argument : call->arguments()) {
      terms.push_back(evaluator_.evaluate(argument));
      arguments.push_back({terms.back(), argument->getType(),
                           argument->isGLValue() || !Evaluator::isScalar(argument->getType())});
    }
    forEachFunction(evaluator_, function, [&](Term chosen) {
      evaluator_.setLocation(call->getBeginLoc());
      const FunctionDecl *kernel = kernelAt(evaluator_, chosen);
      const auto launch =
          kernel ? std::optional(run(evaluator_, *kernel, configuration, arguments)) : std::nullopt;
      evaluator_.setLocation(call->getBeginLoc());
      enqueue(evaluator_, configuration.stream, kernelCommand(evaluator_, launch, terms));
    });
    return true;
  }

  void survey(const FunctionDecl &function) override {
    if (!function.hasAttr<CUDAGlobalAttr>()) return;
    const std::size_t index = declare(evaluator_, function);
    std::string &reason = evaluator_.program().kernels[index].whyNotAnalysed;
    if (function.isInvalidDecl() && !function.isTemplateInstantiation())
      reason = "its declaration has a parse error";
    else if (!function.isTemplated() && !function.isInvalidDecl())
      instances_.emplace_back(index, &function);
    else if (reason.empty())
      reason = "a template with no instance that parses, even with stand-in arguments";
  }

  void finish() override {
    std::set<std::size_t> launched;
    for (const Launch &launch : evaluator_.program().launches) launched.insert(launch.kernel);
    for (const auto &[index, kernel] : instances_)
      if (!launched.contains(index)) runUnseen(*kernel);
  }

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
            llvm::any_of(evaluator_.unit().premisesOf(*kernel),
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
               : evaluator_.context().hasSimilarType(given->getType(), parameter.getType()));
      arguments.push_back(fits ? Argument{evaluator_.value(given), given->getType(),
                                          !Evaluator::isScalar(given->getType())}
                               : evaluator_.inputArgument(parameter, Fill::Lost));
    }
    evaluator_.setLocation(call.getBeginLoc());
    if (kernel)
      enqueue(evaluator_, sizes.stream,
              kernelCommand(evaluator_, run(evaluator_, *kernel, sizes, arguments), {}));
    evaluator_.emit(Unfollowed{{}, true, true});
  }

  void runUnseen(const FunctionDecl &kernel) {
    evaluator_.runEntry(kernel.getNameAsString(), [&] {
      // Any host code may have given the instance a stand-in for an argument.
      if (kernel.isTemplateInstantiation())
        for (const HostRun &run : llvm::drop_end(evaluator_.program().runs))
          for (const Premise &premise : run.premises)
            if (premise.isChoice() && !premise.isTemplateArgument)
              evaluator_.run().premises.insert(premise);
      evaluator_.setLocation(kernel.getLocation());
      Launch launch = launchOf(evaluator_, kernel);
      sizeUnseenLaunch(evaluator_, launch, kernel);
      std::vector<Argument> arguments;
      for (const ParmVarDecl *parameter : kernel.parameters())
        arguments.push_back(evaluator_.inputArgument(*parameter));
      evaluator_.runKernel(launch, {},
                           [&] { evaluator_.enterKernel(kernel, std::nullopt, arguments); });
    });
  }

  Evaluator &evaluator_;
  std::vector<std::pair<std::size_t, const FunctionDecl *>> instances_;
};

Outcome launchByFunction(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (call.size() < 4 || evaluator.launch() || !call.arguments[1].isAddress) return {};
  const auto optional = [&](std::size_t index) {
    return index < call.size() ? call.value(index) : evaluator.constant(0);
  };
  const LaunchConfiguration configuration{readDim3(evaluator, call.address(1)),
                                          readDim3(evaluator, call.address(2)), optional(4),
                                          optional(5)};
  const Term parameters = call.value(3);
  forEachFunction(
      evaluator, call.arguments[0].type->isFunctionType() ? call.arguments[0].term : call.value(0),
      [&](Term chosen) {
        const auto launch = evaluateLaunch(evaluator, chosen, configuration, parameters);
        enqueue(evaluator, configuration.stream,
                kernelCommand(evaluator, launch, std::array{parameters}));
      });
  return evaluator.constant(0);
}

} // namespace

Axes readDim3(Evaluator &evaluator, Term address) {
  Axes sizes;
  for (unsigned axis = 0; axis < 3; ++axis)
    sizes[axis] = evaluator.peek(address + Int(axis) * UnsignedType.bytes, UnsignedType);
  return sizes;
}

std::optional<std::size_t> evaluateLaunch(Evaluator &evaluator, Term function,
                                          const LaunchConfiguration &configuration,
                                          Term parameters) {
  const FunctionDecl *kernel = kernelAt(evaluator, function);
  if (!kernel) return std::nullopt;
  std::vector<Argument> arguments;
  for (const ParmVarDecl *parameter : kernel->parameters())
    arguments.push_back(
        {evaluator.peek(parameters + Int(arguments.size()) * PointerType.bytes, PointerType),
         parameter->getType().getNonReferenceType(), true});
  return run(evaluator, *kernel, configuration, arguments);
}

Command kernelCommand(Evaluator &evaluator, std::optional<std::size_t> launch,
                      std::span<const Term> pointers) {
  Command command{"the kernel"};
  command.launch = launch;
  for (const Term address : launch ? std::vector<Term>() : evaluator.reachableFrom(pointers)) {
    if (evaluator.objectOf(address)->space == Space::Stack) continue;
    evaluator.setContents(address, {}, Fill::Data);
    command.mayTouch.push_back(address);
  }
  return command;
}

void addCudaLaunches(Evaluator &evaluator) {
  evaluator.add(std::make_unique<CudaKernels>(evaluator));
  evaluator.follow("dim3");
  evaluator.on(
      "cudaLaunchKernel cudaLaunchCooperativeKernel hipLaunchKernel hipLaunchCooperativeKernel",
      launchByFunction, Relevance::Relevant);
}

void addCudaDevice(Evaluator &evaluator) {
  addCudaLaunches(evaluator);
  addCudaIntrinsics(evaluator);
  addCooperativeGroups(evaluator);
  addCub(evaluator);
  addMatrixFragments(evaluator);
  addPipelines(evaluator);
  addPtx(evaluator);
  addSurfaces(evaluator);
}

} // namespace hetcheck
