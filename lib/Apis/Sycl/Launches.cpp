// Evaluates a launch: its index space, the kernel's parameters and its reductions.
#include "Lanes.h"
#include "Sycl.h"
#include "UnseenLaunch.h"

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

void setSizes(ApiContext &api, Launch &launch, const IndexSpace &space, bool countsGroups) {
  const Term one = api.constant(1);
  launch.rank = std::max<unsigned>(space.global.size(), 1);
  launch.lastAxisFirst = true;
  launch.words = &SyclWords;
  launch.hasGroups = countsGroups || !space.local.empty();
  launch.blockSize = launch.gridSize = {one, one, one};
  launch.facts = one;
  for (std::size_t dimension = 0; dimension < space.global.size(); ++dimension) {
    const std::size_t axis = space.global.size() - 1 - dimension;
    const Term global = space.global[dimension];
    launch.gridSize[axis] = global;
    if (!space.offset[dimension].is(0)) launch.globalOffset[axis] = space.offset[dimension];
    if (!launch.hasGroups) continue;
    const Term local = launch.blockSize[axis] =
        space.local.empty() ? api.freeSize("group size", MaxGroupSize) : space.local[dimension];
    if (countsGroups) continue;
    launch.gridSize[axis] = floorDiv(global, local).tagged(global.tag());
    // The runtime refuses a range that its groups do not divide.
    if (const Term divides = negation(floorMod(global, local));
        local.isConstant() && !divides.is(0))
      launch.facts = both(launch.facts, divides);
  }
}

std::vector<Argument> kernelArguments(ApiContext &api, const Runtime &runtime,
                                      const CXXMethodDecl &kernel) {
  std::vector<Argument> arguments;
  for (const ParmVarDecl *parameter : kernel.parameters()) {
    const QualType type = parameter->getType().getNonReferenceType().getUnqualifiedType();
    if (ApiContext::isScalar(type)) {
      arguments.push_back({globalId(api, runtime, 1)[0], api.context().getSizeType()});
      continue;
    }
    const Term address = api.temporary(type);
    if (isIndex(api.className(type)))
      writeIndex(api, address, globalId(api, runtime, rankOf(type)));
    else
      api.setContents(address, {},
                      api.isLibrary(*type->getAsRecordDecl()) ? Fill::Zero : Fill::Lost);
    arguments.push_back({address, type, true});
  }
  return arguments;
}

/// Also sets the launch's sub-group size.
KernelShape shapeOf(ApiContext &api, Launch &launch, const CXXMethodDecl &body,
                    const Index &offset) {
  KernelShape shape{offset};
  const std::optional<unsigned> required = requiredSubGroupSize(api, body);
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
  ApiContext &api = call.api;
  Term isFirst = api.constant(1);
  for (const Term id : api.launch()->idSymbols()) isFirst = both(isFirst, negation(id));
  for (std::size_t index = 0; index < call.size(); ++index) {
    if (!isReduction(call.className(index))) continue;
    const Term handle = handleIn(api, call.address(index));
    const Term variable = api.peek(word(handle, Variable), PointerType);
    const Term size = api.peek(word(handle, Size));
    api.branch(isFirst, [&] {
      api.branch(negation(api.peek(word(handle, StartsAfresh))),
                 [&] { api.touch(variable, size, AccessKind::Read); });
      api.touch(variable, size, AccessKind::Write);
    });
  }
}

Outcome reduction(Call &call, Runtime &runtime) {
  ApiContext &api = call.api;
  if (call.size() == 0 || pointeeOf(call.arguments[0]).isNull()) return std::nullopt;
  const Argument &variable = call.arguments[0];
  const Term size = api.constant(api.sizeOf(pointeeOf(variable)));
  if (variable.type->isPointerType()) return giveReduction(call, call.value(0), size);
  if (call.className(0) == "sycl::span")
    return giveReduction(call, api.peek(variable.term, PointerType),
                         size * ApiContext::integerArgument(variable.type, 1).value_or(1));
  const View view = viewIn(api, variable.term, variable.type);
  if (const std::optional<std::size_t> handler = call.find("sycl::handler"))
    require(api, groupOf(api, runtime, call.address(*handler)), view, true);
  return giveReduction(call, view.origin, size);
}

Outcome reducerMember(Call &call) {
  if (call.name == "identity") return std::nullopt;
  for (std::size_t index = call.self ? 0 : 1; index < call.size(); ++index)
    call.api.digest(call.arguments[index]);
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
    command.mayTouch = call.api.reachableFrom(given);
    return command;
  });
}

} // namespace

IndexSpace indexSpaceOf(Call &call) {
  ApiContext &api = call.api;
  IndexSpace space;
  for (std::size_t index = 0; index < call.size(); ++index) {
    const Argument &argument = call.arguments[index];
    const StringRef name = call.className(index);
    if (name == "sycl::nd_range" || name == "celerity::nd_range") {
      const std::size_t rank = rankOf(argument.type);
      space = {readIndex(api, argument.term, rank), readIndex(api, word(argument.term, rank), rank),
               readIndex(api, word(argument.term, 2 * rank), rank)};
    } else if (isIndex(name)) {
      Index &part = name.ends_with("::id") ? space.offset
                    : space.global.empty() ? space.global
                                           : space.local;
      part = readIndex(api, argument);
    } else if (argument.type->isIntegerType()) {
      (space.global.empty() ? space.global : space.offset) = {call.value(index)};
    }
  }
  // An nd_range from elsewhere is taken to have no offset, which SYCL 2020 deprecates.
  for (Term &term : space.offset)
    if (!space.local.empty() && term.op() == Op::Symbol) term = api.constant(0);
  space.offset.resize(space.global.size(), api.constant(0));
  return space;
}

std::optional<std::size_t> launchKernel(Call &call, Runtime &runtime, const IndexSpace &space) {
  ApiContext &api = call.api;
  const Argument *functor = nullptr;
  for (const Argument &argument : call.arguments)
    if (isFunctor(api, argument.type)) functor = &argument;
  if (!functor) return std::nullopt;
  Launch launch;
  launch.site = api.here();
  launch.kernel = declareKernel(api, *call.callee, functor->type, launch.site->function);
  const std::vector<const CXXMethodDecl *> bodies = ApiContext::callOperators(functor->type);
  if (bodies.empty()) {
    api.kernel(launch.kernel).whyNotAnalysed = "its body is not in this file, or did not compile";
    return std::nullopt;
  }
  const CXXMethodDecl &body = *bodies.front();
  const bool isHierarchical = call.name == "parallel_for_work_group";
  setSizes(api, launch, space, isHierarchical);
  KernelShape shape = shapeOf(api, launch, body, space.offset);
  shape.choosesGroupSize = isHierarchical && space.local.empty();
  return api.runKernel(launch, {}, [&] {
    const llvm::SaveAndRestore running(runtime.kernel, shape);
    api.scoped([&] { api.enterKernel(body, *functor, kernelArguments(api, runtime, body)); });
    // Outside the work-items' scopes, the group acts as one.
    if (isHierarchical)
      api.confine(negation(api.launch()->linearLocalId()), runtime.kernel.workItemScopes);
    storeReductions(call);
  });
}

void runUnseenFunctor(ApiContext &api, Runtime &runtime, std::size_t kernel,
                      const CXXMethodDecl &body) {
  api.runEntry(api.kernel(kernel).name, [&] {
    api.setLocation(body.getLocation());
    const QualType item = body.getParamDecl(0)->getType().getNonReferenceType();
    Launch launch;
    launch.kernel = kernel;
    launch.rank = rankOf(item);
    launch.lastAxisFirst = true;
    launch.words = &SyclWords;
    launch.hasGroups = api.className(item) == "sycl::nd_item";
    sizeUnseenLaunch(api, launch, *body.getParent());
    for (unsigned axis = 0; axis < 3; ++axis) {
      if (axis >= launch.rank) launch.gridSize[axis] = api.constant(1);
      if (axis >= launch.rank || !launch.hasGroups) launch.blockSize[axis] = api.constant(1);
    }
    const KernelShape shape = shapeOf(api, launch, body, Index(launch.rank, api.constant(0)));
    const QualType type = api.context().getCanonicalTagType(body.getParent());
    const Argument functor{api.allocateTyped(Space::Unknown, "this", type, Fill::Input), type,
                           true};
    api.runKernel(launch, {}, [&] {
      const llvm::SaveAndRestore running(runtime.kernel, shape);
      api.scoped([&] { api.enterKernel(body, functor, kernelArguments(api, runtime, body)); });
    });
  });
}

Outcome giveReduction(Call &call, Term address, Term size) {
  ApiContext &api = call.api;
  const Term handle = api.newHandle("reduction");
  api.poke(word(handle, Variable), address, PointerType);
  api.poke(word(handle, Size), size);
  api.poke(word(handle, StartsAfresh), hasProperty(call, Property::InitializeToIdentity));
  return giveHandle(call, handle);
}

void addLaunches(ApiContext &api, Runtime &runtime) {
  api.on("sycl::reduction", [&runtime](Call &call) { return reduction(call, runtime); });
  api.on("sycl::reducer::*", reducerMember);
  api.on(
      "sycl::handler::parallel_for sycl::handler::single_task "
      "sycl::handler::parallel_for_work_group sycl::queue::parallel_for sycl::queue::single_task "
      "sycl::ext::oneapi::experimental::parallel_for sycl::ext::oneapi::experimental::single_task "
      "sycl::ext::oneapi::experimental::nd_launch",
      [&runtime](Call &call) { return launch(call, runtime); }, Relevance::Relevant);
}

} // namespace hetcheck::sycl
