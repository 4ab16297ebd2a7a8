// What device code calls in CUDA and HIP: coordinates, barriers and warp operations.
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
  StringRef name = call.api.nameOf(*call.callee).rsplit("::").first;
  if (!name.consume_front("__cuda_builtin_") || !name.consume_back("_t")) return {};
  if (call.name.starts_with("__fetch_builtin_"))
    return coordinate(call.api, name, call.name.take_back());
  if (!call.result) return {};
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
  if (!call.name.ends_with("_sync") || call.size() == 0) return std::nullopt;
  const Term mask = Arithmetic::exact(call.value(0), api.scalarType(call.arguments[0].type));
  WarpOp op{api.step(), call.name.str() + "()", mask};
  op.exited = api.exited();
  return op;
}

Outcome warpBarrier(Call &call) {
  ApiContext &api = call.api;
  synchroniseWarp(api, call.name.str() + "()",
                  call.size() == 0
                      ? Term()
                      : Arithmetic::exact(call.value(0), api.scalarType(call.arguments[0].type)));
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
  Term result = isPerLane ? varyingResult(call, api.lost(IntType))
                          : uniformResult(call, value, api.launch()->warpSize);
  // A ballot holds the votes of the lanes in its mask, so lanes with other masks get other results.
  if (first == 1 && !isPerLane && call.value(0).has(trait::Item)) {
    std::vector<Term> dependencies(result.operands().begin(), result.operands().end());
    dependencies.push_back(call.value(0));
    result = api.unknowns().dependingOn("collective", result.range(), result.declaration().traits,
                                        dependencies);
  }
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

/// `make_float4` and its like, and random numbers.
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
  return {};
}

Outcome wrapper(Call &call) {
  const Wrapper::Kind kind = call.api.wrapperFor(*call.callee)->kind;
  if (kind != Wrapper::Kind::Barrier && kind != Wrapper::Kind::WarpBarrier) return {};
  call.api.barrier(call.name.str() + "()",
                   kind == Wrapper::Kind::Barrier ? 0 : call.api.launch()->warpSize);
  return Done;
}

} // namespace

void synchroniseWarp(ApiContext &api, std::string_view name, Term mask) {
  api.tick(ShuffleClock);
  if (mask && mask.is(-1)) mask = Arithmetic::exact(mask, UnsignedType);
  if (mask) api.add(WarpOp{api.step(), std::string(name), mask, {}, {}, {}, api.exited()});
  // A barrier of part of a warp counts on the shuffle clock alone, and so proves nothing.
  if (!mask || (mask.isConstant() && mask.value() >= UnsignedType.range().high))
    api.tick(api.launch()->warpSize == 64 ? Tile64Clock : static_cast<Clock>(Tile64Clock - 1));
}

Term electedLane(ApiContext &api, Term mask) {
  api.tick(ShuffleClock);
  return trailingZeros(Arithmetic::exact(mask, UnsignedType));
}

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
  api.follow("cuda::std::span cuda::std::mdspan cuda::std::extents cuda::std::array "
             "cuda::std::tuple cuda::std::get cuda::std::tie cuda::std::make_tuple");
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
  on("__barrier_sync __barrier_sync_count", [](Call &call) {
    call.api.numberedBarrier(call.name.str() + "()", call.value(0),
                             call.size() > 1 ? call.value(1) : Term(), true);
    return Done;
  });
  on("cuda::ptx::elect_sync",
     [](Call &call) { return eq(laneOf(call.api), electedLane(call.api, call.value(0))); });
  on("__lane_id cub::LaneId", [](Call &call) { return laneOf(call.api); });

  on("__ldg __ldca __ldcs __ldlu __stwb __stcg __stcs __stwt __builtin_nontemporal_load",
     cachedAccess);
  on("__builtin_nontemporal_store", [](Call &call) {
    const Term size = call.api.constant(call.api.sizeOf(call.arguments[0].type));
    return call.api.copy(call.value(1), call.address(0), size), Done;
  });
  on("__ldcg __ldcv", [](Call &call) {
    Outcome result;
    call.api.asVolatile([&] { result = cachedAccess(call); });
    return result;
  });
  on("__trap __assert_fail __assertfail", [](Call &call) { return call.api.halt(), Done; });
  on("__nanosleep __prof_trigger __brkpt cudaGraphSetConditional cudaGridDependencySynchronize "
     "cudaTriggerProgrammaticLaunchCompletion",
     [](Call &) { return Done; });
}

} // namespace hetcheck
