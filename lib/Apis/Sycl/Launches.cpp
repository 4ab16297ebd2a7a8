// Evaluates a launch: its index space, the kernel's parameters and its reductions.
#include "Lanes.h"
#include "Sycl.h"

#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck::sycl {
using namespace clang;
namespace {

/// The words behind the handle of a reduction.
enum Word : std::uint8_t { Variable, Size, StartsAfresh };

constexpr unsigned UsualSubGroupSize = 32;
constexpr unsigned SmallestSubGroupSize = 8;

/// A kernel that requires no size must be right for each, so any real one serves. Code that does
/// assume a size mostly comes from CUDA, and expects whole sub-groups.
unsigned usualSubGroupSize(Term groupSize) {
  if (!groupSize.isConstant()) return UsualSubGroupSize;
  for (unsigned size = UsualSubGroupSize; size >= SmallestSubGroupSize; size /= 2)
    if (groupSize.value() % size == 0) return size;
  return UsualSubGroupSize;
}

void setSizes(Evaluator &evaluator, Launch &launch, const IndexSpace &space, bool countsGroups) {
  const Term one = evaluator.constant(1);
  launch.rank = std::max<unsigned>(space.global.size(), 1);
  launch.lastAxisFirst = true;
  launch.hasGroups = countsGroups || !space.local.empty();
  launch.blockSize = launch.gridSize = {one, one, one};
  launch.facts = one;
  for (std::size_t dimension = 0; dimension < space.global.size(); ++dimension) {
    const std::size_t axis = space.global.size() - 1 - dimension;
    const Term global = space.global[dimension];
    launch.gridSize[axis] = global;
    if (!space.offset[dimension].is(0)) launch.globalOffset[axis] = space.offset[dimension];
    if (!launch.hasGroups) continue;
    const Term local = launch.blockSize[axis] = space.local.empty()
                                                    ? evaluator.freeSize("group size", MaxGroupSize)
                                                    : space.local[dimension];
    if (countsGroups) continue;
    launch.gridSize[axis] = floorDiv(global, local).tagged(global.tag());
    // The runtime refuses a range that its groups do not divide.
    if (const Term divides = negation(floorMod(global, local));
        local.isConstant() && !divides.is(0))
      launch.facts = both(launch.facts, divides);
  }
}

std::vector<Argument> kernelArguments(Evaluator &evaluator, const Runtime &runtime,
                                      const CXXMethodDecl &kernel) {
  std::vector<Argument> arguments;
  for (const ParmVarDecl *parameter : kernel.parameters()) {
    const QualType type = parameter->getType().getNonReferenceType().getUnqualifiedType();
    if (Evaluator::isScalar(type)) {
      arguments.push_back({globalId(evaluator, runtime, 1)[0], evaluator.context().getSizeType()});
      continue;
    }
    const Term address = evaluator.temporary(type);
    if (isIndex(evaluator.className(type)))
      writeIndex(evaluator, address, globalId(evaluator, runtime, rankOf(type)));
    else
      evaluator.setContents(
          address, {}, evaluator.isLibrary(*type->getAsRecordDecl()) ? Fill::Zero : Fill::Lost);
    arguments.push_back({address, type, true});
  }
  return arguments;
}

/// Also sets the launch's sub-group size.
KernelShape shapeOf(Evaluator &evaluator, Launch &launch, const CXXMethodDecl &body,
                    const Index &offset) {
  KernelShape shape{offset};
  const std::optional<unsigned> required = requiredSubGroupSize(evaluator, body);
  shape.isSubGroupSizeUnread = required == 0U;
  shape.subGroupSize = launch.warpSize =
      required && *required != 0 ? *required : usualSubGroupSize(launch.groupSize());
  return shape;
}

bool isReduction(StringRef name) {
  return name == "sycl::detail::reduction_impl" || name == "celerity::detail::reduction_descriptor";
}

// The runtime combines the work-items' parts and stores the result once.
void storeReductions(Call &call) {
  Evaluator &evaluator = call.evaluator;
  Term isFirst = evaluator.constant(1);
  for (const Term id : evaluator.launch()->idSymbols()) isFirst = both(isFirst, negation(id));
  for (std::size_t index = 0; index < call.size(); ++index) {
    if (!isReduction(call.className(index))) continue;
    const Term handle = handleIn(evaluator, call.address(index));
    const Term variable = evaluator.peek(word(handle, Variable), PointerType);
    const Term size = evaluator.peek(word(handle, Size));
    evaluator.branch(isFirst, [&] {
      evaluator.branch(negation(evaluator.peek(word(handle, StartsAfresh))),
                       [&] { evaluator.touch(variable, size, AccessKind::Read); });
      evaluator.touch(variable, size, AccessKind::Write);
    });
  }
}

Outcome reduction(Call &call, Runtime &runtime) {
  Evaluator &evaluator = call.evaluator;
  if (call.size() == 0 || pointeeOf(call.arguments[0]).isNull()) return std::nullopt;
  const Argument &variable = call.arguments[0];
  const Term size = evaluator.constant(evaluator.sizeOf(pointeeOf(variable)));
  if (variable.type->isPointerType()) return giveReduction(call, call.value(0), size);
  if (call.className(0) == "sycl::span")
    return giveReduction(call, evaluator.peek(variable.term, PointerType),
                         size * Evaluator::integerArgument(variable.type, 1).value_or(1));
  const View view = viewIn(evaluator, variable.term, variable.type);
  if (const std::optional<std::size_t> handler = call.find("sycl::handler"))
    require(evaluator, groupOf(evaluator, runtime, call.address(*handler)), view, true);
  return giveReduction(call, view.origin, size);
}

Outcome reducerMember(Call &call) {
  if (call.name == "identity") return std::nullopt;
  for (std::size_t index = call.self ? 0 : 1; index < call.size(); ++index)
    call.evaluator.digest(call.arguments[index]);
  if (!returnsReference(call)) return Done;
  return call.self ? call.self : call.address(0);
}

Outcome launch(Call &call, Runtime &runtime) {
  return submit(call, runtime, [&](CommandGroup &) {
    Command command{"the kernel"};
    command.launch = launchKernel(call, runtime, indexSpaceOf(call));
    if (command.launch) return command;
    std::vector<Term> given;
    for (const Argument &argument : call.arguments) given.push_back(argument.term);
    command.mayTouch = call.evaluator.reachableFrom(given);
    return command;
  });
}

} // namespace

IndexSpace indexSpaceOf(Call &call) {
  Evaluator &evaluator = call.evaluator;
  IndexSpace space;
  for (std::size_t index = 0; index < call.size(); ++index) {
    const Argument &argument = call.arguments[index];
    const StringRef name = call.className(index);
    if (name == "sycl::nd_range" || name == "celerity::nd_range") {
      const std::size_t rank = rankOf(argument.type);
      space = {readIndex(evaluator, argument.term, rank),
               readIndex(evaluator, word(argument.term, rank), rank),
               readIndex(evaluator, word(argument.term, 2 * rank), rank)};
    } else if (isIndex(name)) {
      Index &part = name.ends_with("::id") ? space.offset
                    : space.global.empty() ? space.global
                                           : space.local;
      part = readIndex(evaluator, argument);
    } else if (argument.type->isIntegerType()) {
      (space.global.empty() ? space.global : space.offset) = {call.value(index)};
    }
  }
  // An nd_range from elsewhere is taken to have no offset, which SYCL 2020 deprecates.
  for (Term &term : space.offset)
    if (!space.local.empty() && term.op() == Op::Symbol) term = evaluator.constant(0);
  space.offset.resize(space.global.size(), evaluator.constant(0));
  return space;
}

std::optional<std::size_t> launchKernel(Call &call, Runtime &runtime, const IndexSpace &space) {
  Evaluator &evaluator = call.evaluator;
  const Argument *functor = nullptr;
  for (const Argument &argument : call.arguments)
    if (isFunctor(evaluator, argument.type)) functor = &argument;
  if (!functor) return std::nullopt;
  Launch launch;
  launch.site = evaluator.here();
  launch.kernel = declareKernel(evaluator, *call.callee, functor->type, launch.site->function);
  const std::vector<const CXXMethodDecl *> bodies = Evaluator::callOperators(functor->type);
  if (bodies.empty()) {
    evaluator.program().kernels[launch.kernel].whyNotAnalysed =
        "its body is not in this file, or did not compile";
    return std::nullopt;
  }
  const CXXMethodDecl &body = *bodies.front();
  const bool isHierarchical = call.name == "parallel_for_work_group";
  setSizes(evaluator, launch, space, isHierarchical);
  KernelShape shape = shapeOf(evaluator, launch, body, space.offset);
  shape.choosesGroupSize = isHierarchical && space.local.empty();
  return evaluator.runKernel(launch, {}, [&] {
    const llvm::SaveAndRestore running(runtime.kernel, shape);
    evaluator.scoped(
        [&] { evaluator.enterKernel(body, *functor, kernelArguments(evaluator, runtime, body)); });
    if (isHierarchical) confineGroupScope(*evaluator.launch(), runtime.kernel);
    storeReductions(call);
  });
}

void runUnseenFunctor(Evaluator &evaluator, Runtime &runtime, std::size_t kernel,
                      const CXXMethodDecl &body) {
  evaluator.runEntry(evaluator.program().kernels[kernel].name, [&] {
    evaluator.setLocation(body.getLocation());
    const QualType item = body.getParamDecl(0)->getType().getNonReferenceType();
    Launch launch;
    launch.kernel = kernel;
    launch.rank = rankOf(item);
    launch.lastAxisFirst = true;
    launch.hasGroups = evaluator.className(item) == "sycl::nd_item";
    sizeUnseenLaunch(evaluator, launch, *body.getParent());
    for (unsigned axis = 0; axis < 3; ++axis) {
      if (axis >= launch.rank) launch.gridSize[axis] = evaluator.constant(1);
      if (axis >= launch.rank || !launch.hasGroups) launch.blockSize[axis] = evaluator.constant(1);
    }
    const KernelShape shape =
        shapeOf(evaluator, launch, body, Index(launch.rank, evaluator.constant(0)));
    const QualType type = evaluator.context().getCanonicalTagType(body.getParent());
    const Argument functor{evaluator.allocateTyped(Space::Unknown, "this", type, Fill::Input), type,
                           true};
    evaluator.runKernel(launch, {}, [&] {
      const llvm::SaveAndRestore running(runtime.kernel, shape);
      evaluator.scoped(
          [&] { evaluator.enterKernel(body, functor, kernelArguments(evaluator, runtime, body)); });
    });
  });
}

Outcome giveReduction(Call &call, Term address, Term size) {
  Evaluator &evaluator = call.evaluator;
  const Term handle = evaluator.newHandle("reduction");
  evaluator.poke(word(handle, Variable), address, PointerType);
  evaluator.poke(word(handle, Size), size);
  evaluator.poke(word(handle, StartsAfresh), hasProperty(call, Property::InitializeToIdentity));
  return giveHandle(call, handle);
}

void addLaunches(Evaluator &evaluator, Runtime &runtime) {
  evaluator.on("sycl::reduction", [&runtime](Call &call) { return reduction(call, runtime); });
  evaluator.on("sycl::reducer::*", reducerMember);
  evaluator.on(
      "sycl::handler::parallel_for sycl::handler::single_task "
      "sycl::handler::parallel_for_work_group sycl::queue::parallel_for sycl::queue::single_task "
      "sycl::ext::oneapi::experimental::parallel_for sycl::ext::oneapi::experimental::single_task "
      "sycl::ext::oneapi::experimental::nd_launch",
      [&runtime](Call &call) { return launch(call, runtime); }, Relevance::Relevant);
}

} // namespace hetcheck::sycl
