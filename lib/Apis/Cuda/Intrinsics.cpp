// What device code calls in CUDA and HIP: coordinates, barriers, warp operations and atomics.
#include "Cuda.h"
#include "Lanes.h"

#include <llvm/ADT/StringSwitch.h>

namespace hetcheck {
using namespace clang;
namespace {

Outcome coordinate(ApiContext &api, StringRef name, StringRef field) {
  const Launch *launch = api.launch();
  if (!launch) return {};
  if (name == "warpSize" && field.empty()) return api.constant(launch->warpSize);
  const std::size_t axis = field.size() == 1 ? StringRef("xyz").find(field[0]) : StringRef::npos;
  if (axis == StringRef::npos) return {};
  if (name == "threadIdx") return api.localId(axis);
  if (name == "blockIdx") return api.groupId(axis);
  if (name == "blockDim") return launch->blockSize[axis];
  if (name == "gridDim") return launch->gridSize[axis];
  return {};
}

class Coordinates : public Api {
public:
  explicit Coordinates(ApiContext &api) : api_(api) {}
  Outcome variable(StringRef name, StringRef field) override {
    return coordinate(api_, name, field);
  }

private:
  ApiContext &api_;
};

/// `threadIdx` as a whole, where Clang's headers make it an object with conversions.
Outcome wholeCoordinate(Call &call) {
  StringRef name = call.api.className(call.selfType);
  if (!name.consume_front("__cuda_builtin_") || !name.consume_back("_t") || !call.result) return {};
  for (unsigned axis = 0; axis < 3; ++axis)
    call.api.poke(call.result + Int(axis) * UnsignedType.bytes,
                  *coordinate(call.api, name, StringRef("xyz").substr(axis, 1)), UnsignedType);
  return Done;
}

/// In ROCm's headers up to 5.2, each coordinate is an empty object whose type says which it is.
Outcome hipCoordinate(ApiContext &api, QualType owner, StringRef field) {
  const std::string name =
      llvm::StringSwitch<const char *>(api.className(ApiContext::typeArgument(owner, 0)))
          .Case("__HIP_ThreadIdx", "threadIdx")
          .Case("__HIP_BlockIdx", "blockIdx")
          .Case("__HIP_BlockDim", "blockDim")
          .Case("__HIP_GridDim", "gridDim")
          .Default("");
  return coordinate(api, name, field);
}

Outcome hipAxis(ApiContext &api, QualType type) {
  const RecordDecl *axis = type->getAsRecordDecl();
  const auto *owner = axis ? dyn_cast<RecordDecl>(axis->getDeclContext()) : nullptr;
  if (!owner) return {};
  return hipCoordinate(api, api.context().getCanonicalTagType(owner),
                       axis->getName().take_back().lower());
}

Outcome hipAxisCall(Call &call) {
  if (call.name == "(conversion)") return hipAxis(call.api, call.selfType);
  if (call.name != "operator*" || call.size() != 2) return {};
  const Outcome left = hipAxis(call.api, call.arguments[0].type);
  const Outcome right = hipAxis(call.api, call.arguments[1].type);
  return left && right ? Outcome(*left * *right) : std::nullopt;
}

Outcome wholeHipCoordinate(Call &call) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Outcome value = hipCoordinate(call.api, call.selfType, StringRef("xyz").substr(axis, 1));
    if (!value || !call.result) return {};
    call.api.poke(call.result + Int(axis) * UnsignedType.bytes, *value, UnsignedType);
  }
  return Done;
}

/// What `hipThreadIdx_x` and its like expand to in ROCm's headers.
Outcome libraryCoordinate(Call &call) {
  const std::optional<Int> axis = call.value(0).constant();
  if (!axis || *axis < 0 || *axis > 2) return {};
  const StringRef name = llvm::StringSwitch<StringRef>(call.name)
                             .EndsWith("local_id", "threadIdx")
                             .EndsWith("group_id", "blockIdx")
                             .EndsWith("local_size", "blockDim")
                             .Default("gridDim");
  return coordinate(call.api, name, StringRef("xyz").substr(static_cast<std::size_t>(*axis), 1));
}

Outcome blockBarrier(Call &call) {
  call.api.barrier(call.name.str() + "()", 0);
  return uniformResult(call, call.size() > 0 ? call.value(0) : call.api.constant(0), 0);
}

/// Records a warp operation, whose mask is its first argument if its name ends in "_sync".
std::optional<WarpOp> beginWarpOp(Call &call) {
  ApiContext &api = call.api;
  api.tick(ShuffleClock);
  if ((!call.name.ends_with("_sync") && call.name != "__syncwarp") || call.size() == 0)
    return std::nullopt;
  const Term mask = Arithmetic::exact(call.value(0), api.scalarType(call.arguments[0].type));
  WarpOp op{api.step(), call.name.str() + "()", mask};
  op.exited = api.exited();
  return op;
}

Outcome warpBarrier(Call &call) {
  ApiContext &api = call.api;
  const std::optional<WarpOp> op = beginWarpOp(call);
  if (op) api.add(*op);
  // A barrier of part of a warp counts on the shuffle clock alone, and so proves nothing.
  if (!op || (op->mask.isConstant() && op->mask.value() >= UnsignedType.range().high))
    api.tick(api.launch()->warpSize == 64 ? Tile64Clock : static_cast<Clock>(Tile64Clock - 1));
  return Done;
}

Outcome shuffle(Call &call) {
  ApiContext &api = call.api;
  const std::size_t first = call.name.ends_with("_sync") ? 1 : 0;
  if (call.size() < first + 2) return {};
  const Shuffle kind = call.name.contains("_up")     ? Shuffle::Up
                       : call.name.contains("_down") ? Shuffle::Down
                       : call.name.contains("_xor")  ? Shuffle::Xor
                                                     : Shuffle::Index;
  const Term value = api.digest(call.arguments[first]);
  const Term operand = call.value(first + 1);
  const Term width =
      call.size() > first + 2 ? call.value(first + 2) : api.constant(api.launch()->warpSize);
  const bool isPlain = !call.result && width.isConstant() && width.value() > 0;
  const Term result = isPlain ? shuffled(api, kind, value, api.scalarType(call.resultType), operand,
                                         static_cast<unsigned>(width.value()))
                              : varyingResult(call, value);
  if (std::optional<WarpOp> op = beginWarpOp(call)) {
    op->sourceLane = sourceLane(kind, laneOf(api), operand, width);
    op->result = result;
    op->operand = value;
    op->shiftsDown = kind == Shuffle::Down;
    api.add(std::move(*op));
  }
  return result;
}

Outcome vote(Call &call) {
  ApiContext &api = call.api;
  const std::size_t first = call.name.ends_with("_sync") ? 1 : 0;
  const Term value = first < call.size() ? call.value(first) : api.constant(0);
  const bool isPerLane =
      call.name.starts_with("__match_any") || call.name == "__activemask" ||
      (first == 1 && !call.name.starts_with("__ballot") && !call.value(0).isConstant());
  const Term result = isPerLane ? varyingResult(call, api.lost(IntType))
                                : uniformResult(call, value, api.launch()->warpSize);
  if (call.name.starts_with("__match_all") && call.size() == 3)
    api.store(call.value(2), IntType, api.uniform(IntType, api.launch()->warpSize, value.traits()));
  if (call.name == "__activemask") {
    // At best it gives the lanes that get here, as a ballot of them would.
    api.add(
        WarpOp{api.step(), "__activemask()", result, {}, result, api.constant(1), api.exited()});
  } else if (std::optional<WarpOp> op = beginWarpOp(call)) {
    if (call.name.starts_with("__ballot")) {
      op->result = result;
      op->operand = truth(value);
    }
    api.add(std::move(*op));
  }
  return result;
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
  if (!api.launch() || call.size() < 2 || !call.arguments[0].type->isPointerType() ||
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
  const Term added = name.starts_with("Add")   ? call.value(1)
                     : name.starts_with("Inc") ? api.constant(1)
                                               : Term();
  return api.atomic(call.value(0), api.scalarType(type),
                    name.starts_with("CAS") ? AccessKind::CompareSwap : AccessKind::Atomic, added);
}

/// cuda::atomic holds its value, and cuda::atomic_ref the value's address.
Outcome atomicObject(Call &call) {
  ApiContext &api = call.api;
  const QualType held = ApiContext::typeArgument(call.selfType, 0);
  if (!call.self || held.isNull() || !ApiContext::isScalar(held) || !api.launch()) return {};
  const ScalarType type = api.scalarType(held);
  const bool isReference = api.className(call.selfType).ends_with("_ref");
  if (call.name == "(constructor)") {
    if (isReference) api.poke(call.self, call.address(0), PointerType);
    return Done;
  }
  const bool compares = call.name.starts_with("compare");
  if (compares) api.poke(call.address(0), api.lost(type), type);
  const bool loads = call.name == "load" || call.name == "(conversion)" || call.name == "wait";
  api.fence();
  if (call.name == "wait") api.gap("a wait on an atomic", true);
  return api.atomic(isReference ? api.peek(call.self, PointerType) : call.self, type,
                    loads      ? AccessKind::AtomicRead
                    : compares ? AccessKind::CompareSwap
                               : AccessKind::Atomic,
                    call.name == "fetch_add" ? call.value(0) : Term());
}

Outcome cachedAccess(Call &call) {
  ApiContext &api = call.api;
  if (call.size() == 0 || !call.arguments[0].type->isPointerType()) return {};
  const QualType type = call.arguments[0].type->getPointeeType();
  const Term size = api.constant(api.sizeOf(type));
  if (call.size() == 2) return api.copy(call.value(0), call.address(1), size), Done;
  if (call.result) return api.copy(call.result, call.value(0), size), Done;
  return api.load(call.value(0), api.scalarType(type));
}

/// A generator changes the one state that it is given. The Mersenne twister's is a whole block's.
/// Threads that seed their own states alike, and draw together, get the same numbers.
///   curand_init(seed, blockIdx.x, 0, &state);
///   if (sum > curand_uniform(&state)) __syncthreads();
Outcome randomNumber(Call &call) {
  ApiContext &api = call.api;
  for (const Argument &argument : llvm::reverse(call.arguments)) {
    if (!argument.type->isPointerType() || !argument.type->getPointeeType()->isRecordType())
      continue;
    const QualType state = argument.type->getPointeeType();
    if (api.className(state).contains("Mtgp32")) return {};
    const Term size = api.constant(api.sizeOf(state));
    const Term random = api.unknowns().symbol("random", {0, 1}, trait::Data);
    const MemoryObject *object = api.objectOf(argument.term);
    if (!object || object->space != Space::Private) {
      api.touch(argument.term, size, AccessKind::Update);
      return varyingResult(call, random);
    }
    const bool seeds = call.name.ends_with("_init");
    Traits traits = api.guard().traits();
    if (!seeds) traits |= api.digest({argument.term, state, true}).traits();
    for (const Argument &each : call.arguments) traits |= each.term.traits();
    if (traits & trait::Item) {
      api.setContents(argument.term, size, traits & trait::Lost ? Fill::Lost : Fill::Data);
      return varyingResult(call, traits & trait::Lost ? api.lost(IntType) : random);
    }
    if (seeds) api.setContents(argument.term, size, Fill::Zero);
    return uniformResult(call, random, 0);
  }
  return {};
}

/// `make_float4` and its like, and reads of textures.
Outcome byPrefix(Call &call) {
  ApiContext &api = call.api;
  if (call.name.starts_with("make_") && call.result && call.size() > 0 &&
      ApiContext::isScalar(call.arguments[0].type) &&
      api.field(call.result, call.resultType, "x")) {
    const ScalarType type = api.scalarType(call.arguments[0].type);
    for (std::size_t index = 0; index < call.size(); ++index)
      api.poke(call.result + Int(index) * type.bytes, call.value(index), type);
    return Done;
  }
  if (api.launch() && (call.name.starts_with("curand") || call.name.starts_with("hiprand") ||
                       call.name.starts_with("skipahead")))
    return randomNumber(call);
  if (!api.launch() || !call.name.starts_with("tex")) return atomicFunction(call);
  if (call.resultType->isVoidType()) return {};
  std::vector<Term> place;
  for (const Argument &argument : call.arguments) place.push_back(api.digest(argument));
  const Term texel = api.unknowns().dependingOn(
      "texel", call.result ? WordType.range() : api.scalarType(call.resultType).range(),
      trait::Data, dependenciesOf(place));
  if (!call.result) return texel;
  api.deriveContents(call.result, api.sizeOf(call.resultType), std::array{texel});
  return Done;
}

Outcome wrapper(Call &call) {
  const Wrapper::Kind kind = call.api.wrapperFor(*call.callee)->kind;
  if (kind != Wrapper::Kind::Barrier && kind != Wrapper::Kind::WarpBarrier) return {};
  call.api.barrier(call.name.str() + "()",
                   kind == Wrapper::Kind::Barrier ? 0 : call.api.launch()->warpSize);
  return Done;
}

} // namespace

Handler inKernels(Handler handler) {
  return [handler = std::move(handler)](Call &call) {
    return call.api.launch() ? handler(call) : std::nullopt;
  };
}

void addCudaIntrinsics(ApiContext &api) {
  api.add(std::make_unique<Coordinates>(api));
  const auto on = [&](StringRef names, const Handler &handler) {
    api.on(names, inKernels(handler));
  };
  api.on("*", byPrefix);
  api.follow("cuda::ceil_div cuda::round_up cuda::round_down cuda::maximum cuda::minimum");
  on("(wrapper)", wrapper);
  on("__ockl_get_local_id __ockl_get_group_id __ockl_get_local_size __ockl_get_num_groups",
     libraryCoordinate);
  on("__cuda_builtin_threadIdx_t::* __cuda_builtin_blockIdx_t::* __cuda_builtin_blockDim_t::* "
     "__cuda_builtin_gridDim_t::*",
     wholeCoordinate);
  on("__HIP_Coordinates::__X::* __HIP_Coordinates::__Y::* __HIP_Coordinates::__Z::*", hipAxisCall);
  on("__HIP_Coordinates::(conversion)", wholeHipCoordinate);
  on("__syncthreads __syncthreads_count __syncthreads_and __syncthreads_or "
     "__builtin_amdgcn_s_barrier",
     blockBarrier);
  on("__syncwarp __builtin_amdgcn_wave_barrier", warpBarrier);
  on("__shfl __shfl_up __shfl_down __shfl_xor __shfl_sync __shfl_up_sync __shfl_down_sync "
     "__shfl_xor_sync",
     shuffle);
  on("__all __any __ballot __activemask __all_sync __any_sync __uni_sync __ballot_sync "
     "__match_any_sync "
     "__match_all_sync __reduce_add_sync __reduce_min_sync __reduce_max_sync __reduce_and_sync "
     "__reduce_or_sync __reduce_xor_sync",
     vote);
  on("__threadfence __threadfence_block __threadfence_system cuda::atomic_thread_fence",
     [](Call &call) { return call.api.fence(), Done; });
  on("__lane_id cub::LaneId", [](Call &call) { return laneOf(call.api); });
  on("cuda::atomic::* cuda::atomic_ref::* cuda::std::atomic::* cuda::std::atomic_ref::*",
     atomicObject);
  on("__ldg __ldca __ldcg __ldcs __ldlu __ldcv __stwb __stcg __stcs __stwt", cachedAccess);
  on("__trap __assert_fail __assertfail", [](Call &call) { return call.api.halt(), Done; });
  on("__nanosleep __prof_trigger __brkpt cudaGraphSetConditional cudaGridDependencySynchronize "
     "cudaTriggerProgrammaticLaunchCompletion",
     [](Call &) { return Done; });
}

} // namespace hetcheck
