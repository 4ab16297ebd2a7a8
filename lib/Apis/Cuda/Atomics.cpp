// The atomics and fences of CUDA and HIP.
#include "Cuda.h"
#include "Lanes.h"
#include "Spelling.h"

#include <clang/AST/ParentMap.h>

namespace hetcheck {
using namespace clang;
namespace {

using Change = Atomicity::Change;

Change changeNamed(StringRef name) {
  if (name.starts_with("Add") || name == "fetch_add" || name == "operator+=") return Change::Add;
  const bool sets =
      name.starts_with("Exch") || name == "store" || name == "exchange" || name == "operator=";
  return sets ? Change::Set : Change::Unknown;
}

/// The name of a call's first memory order; empty for the default, and for one that is not known.
StringRef orderOf(Call &call) {
  for (const auto [index, argument] : llvm::enumerate(call.arguments))
    if (const EnumDecl *type = argument.type->getAsEnumDecl();
        type && type->getName() == "memory_order")
      return enumerator(argument.type, call.value(index));
  return {};
}

/// How many work-items may get here, with one counter between them; null in a loop.
Term drawsOn(ApiContext &api, Term counter) {
  if (llvm::any_of(api.varying(), [](Term symbol) { return symbol.has(trait::Counter); }))
    return {};
  const Launch &launch = *api.launch();
  const MemoryObject *object = api.objectOf(counter);
  Term draws = api.constant(1);
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (!api.isPinned(launch.localId[axis])) draws = draws * launch.blockSize[axis];
    if (!api.isPinned(launch.groupId[axis]) && !(object && object->space == Space::Shared))
      draws = draws * launch.gridSize[axis];
  }
  return draws;
}

bool isUsed(const Call &call) {
  const FunctionDecl *function = call.api.currentFunction();
  return !function || !call.expression ||
         !isa_and_present<CompoundStmt>(
             ParentMap(function->getBody()).getParentIgnoreParenCasts(call.expression));
}

/// `atomicInc` and `atomicDec` go round the numbers up to a limit.
///   list[atomicInc(&next, 15)] = threadIdx.x;    // 256 threads share 16 slots
Term count(Call &call, ScalarType type, Scope scope) {
  ApiContext &api = call.api;
  const Term counter = call.value(0);
  const Term limit = Arithmetic::exact(call.value(1), type);
  const bool countsUp = call.name.contains("Inc");
  const Term draws = drawsOn(api, counter);
  if (draws && isUsed(call) && api.guard().is(1) && !counter.has(trait::Varying) &&
      lt(limit + 1, draws).is(1)) {
    // They arrive in order of their ids. That can happen, so its faults are real; it proves
    // nothing.
    api.atomic(counter, type, AccessKind::Atomic, {}, scope);
    api.gap("a counter that wraps round at its limit", false);
    const Launch &launch = *api.launch();
    const bool isInGroup = draws == launch.groupSize();
    const Term group = isInGroup ? api.constant(0) : api.groupId(0) * launch.groupSize();
    return floorMod(group + api.linearLocalId(), limit + 1);
  }
  const bool staysBelow =
      limit.range().low >= IntType.range().high || (draws && le(draws - 1, limit).is(1));
  const bool neverWraps =
      limit.range().low >= IntType.range().high || (draws && le(draws, limit).is(1));
  const Term ticket =
      countsUp && neverWraps
          ? api.atomic(counter, type, AccessKind::Atomic, scope, {Change::Add, api.constant(1)})
          : api.atomic(counter, type, AccessKind::Atomic, countsUp ? api.constant(1) : Term(),
                       scope);
  if (ticket.has(trait::Ticket) && !staysBelow) api.noteTicketMayWrap();
  return ticket;
}

/// Whether a minimum or a maximum leaves a shared integer at the one constant that was stored
/// there.
///   if (threadIdx.x == 0) least = 0;
///   __syncthreads();   atomicMin(&least, threadIdx.x);
bool changesNothing(ApiContext &api, Term address, ScalarType type, Term operand, bool isMinimum) {
  const ObjectId object = api.objectIdOf(address);
  if (object == 0 || api.object(object).space != Space::Shared || type.isReal() || api.isTrial() ||
      llvm::any_of(api.varying(), [](Term symbol) { return symbol.has(trait::Counter); }))
    return false;
  Term stored;
  for (const Access &access : api.launch()->accesses) {
    if (access.object != object || !writes(access.kind)) continue;
    if (stored || !access.value || access.offset != address - baseOf(object) ||
        !access.size.is(type.bytes))
      return false;
    stored = access.value;
  }
  return stored && stored.isConstant() &&
         (isMinimum ? le(stored, operand) : le(operand, stored)).is(1);
}

Outcome atomicFunction(Call &call) {
  ApiContext &api = call.api;
  StringRef name = call.name;
  if (api.context().getLangOpts().OpenCL || call.size() < 2 ||
      !call.arguments[0].type->isPointerType() ||
      !(name.consume_front("atomic") || name.consume_front("unsafeAtomic")))
    return {};
  const QualType type = call.arguments[0].type->getPointeeType();
  if (!ApiContext::isScalar(type)) {
    api.touch(call.value(0), api.constant(api.sizeOf(type)), AccessKind::Atomic);
    return varyingResult(call, api.lost(IntType));
  }
  if ((name.starts_with("Min") || name.starts_with("Max")) &&
      changesNothing(api, call.value(0), api.scalarType(type), call.value(1),
                     name.starts_with("Min")))
    return api.atomic(call.value(0), api.scalarType(type), AccessKind::AtomicRead);
  const Scope scope = scopeNamed(name);
  const ScalarType scalar = api.scalarType(type);
  if (name.starts_with("Inc") || name.starts_with("Dec")) return count(call, scalar, scope);
  const bool swaps = name.starts_with("CAS");
  // Idioms for an atomic load.
  const bool keeps =
      swaps ? call.value(1) == call.value(2) : name.starts_with("Or") && call.value(1).is(0);
  Atomicity atomicity{keeps ? Change::None : changeNamed(name), call.value(1)};
  if (name.starts_with("Sub") && atomicity.operand.isConstant())
    atomicity = {Change::Add, -atomicity.operand};
  return api.atomic(call.value(0), scalar, swaps ? AccessKind::CompareSwap : AccessKind::Atomic,
                    scope, atomicity);
}

/// cuda::atomic holds its value, and cuda::atomic_ref the value's address.
Outcome atomicObject(Call &call) {
  ApiContext &api = call.api;
  const QualType held = ApiContext::typeArgument(call.selfType, 0);
  if (!call.self || held.isNull() || !ApiContext::isScalar(held)) return {};
  const ScalarType type = api.scalarType(held);
  const bool isReference = api.className(call.selfType).ends_with("_ref");
  if (call.name == "(constructor)") {
    if (isReference) api.poke(call.self, call.address(0), PointerType);
    return Done;
  }
  const bool compares = call.name.starts_with("compare");
  if (compares) api.poke(call.address(0), api.lost(type), type);
  const bool loads = call.name == "load" || call.name == "(conversion)" || call.name == "wait";
  const Scope scope = scopeNamed(enumeratorArgument(call.selfType, 1));
  if (call.name.starts_with("notify")) return Done;
  if (call.name == "wait") api.gap("a wait on an atomic", true);
  const StringRef order = orderOf(call);
  Atomicity atomicity{changeNamed(call.name)};
  if (atomicity.change != Change::Unknown) atomicity.operand = call.value(0);
  if (call.name == "operator++") atomicity = {Change::Add, api.constant(1)};
  atomicity.acquires = !order.ends_with("relaxed") && !order.ends_with("release");
  atomicity.releases = !order.ends_with("relaxed") && !order.ends_with("acquire") && !loads;
  const Term old = api.atomic(isReference ? api.peek(call.self, PointerType) : call.self, type,
                              loads      ? AccessKind::AtomicRead
                              : compares ? AccessKind::CompareSwap
                                         : AccessKind::Atomic,
                              scope, atomicity);
  const bool givesSum =
      call.name == "operator+=" || (call.name == "operator++" && call.size() == 0);
  return givesSum && !type.isReal() ? old + atomicity.operand : old;
}

} // namespace

void addCudaAtomics(ApiContext &api) {
  api.on("atomic* unsafeAtomic*", inKernels(atomicFunction));
  api.on("cuda::ptx::fence", inKernels([](Call &call) {
           // The scope is a type of its own, which only the argument's spelling names in all
           // versions.
           const auto *tag =
               call.arguments.back().expression
                   ? dyn_cast<DeclRefExpr>(
                         call.arguments.back().expression->IgnoreUnlessSpelledInSource())
                   : nullptr;
           const bool isForBlock = tag && tag->getDecl()->getName() == "scope_cta";
           return call.api.fence(isForBlock ? Scope::WorkGroup : Scope::Device), Done;
         }));
  api.on("cuda::atomic::* cuda::atomic_ref::* cuda::std::atomic::* cuda::std::atomic_ref::*",
         inKernels(atomicObject));
  api.on("__threadfence __threadfence_block __threadfence_system __threadfence_cluster "
         "cuda::atomic_thread_fence "
         "cuda::std::atomic_thread_fence",
         inKernels([](Call &call) {
           if (!orderOf(call).ends_with("relaxed"))
             call.api.fence(scopeOf(call, scopeNamed(call.name)));
           return Done;
         }));
}

} // namespace hetcheck
