// The built-in functions of OpenCL C that concern work-items and memory.
#include "Lanes.h"
#include "OpenClC.h"
#include "Spelling.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
using namespace clang;
namespace {

constexpr Int LocalFence = 1;
constexpr Int GlobalFence = 2 | 4;
/// Pixels are laid out as if every image had this many along each side, of one byte each.
constexpr Int ImageSide = Int(1) << 14;

Term queryAxis(ApiContext &api, StringRef name, unsigned axis) {
  const Launch &launch = *api.launch();
  const Term offset = launch.globalOffset[axis] ? launch.globalOffset[axis] : api.constant(0);
  if (name == "get_local_id") return api.localId(axis);
  if (name == "get_group_id") return api.groupId(axis);
  if (name == "get_global_id")
    return api.groupId(axis) * launch.blockSize[axis] + api.localId(axis) + offset;
  if (name == "get_global_offset") return offset;
  if (name == "get_num_groups") return launch.gridSize[axis];
  // Before OpenCL 2.0 a launch with a smaller last group fails.
  const LangOptions &language = api.context().getLangOpts();
  const bool mayBeSmaller = name == "get_local_size" && !language.OffloadUniformBlock &&
                            language.getOpenCLCompatibleVersion() >= 200;
  if (const Term size = launch.globalSize[axis]) {
    if (name == "get_global_size") return size;
    if (mayBeSmaller)
      return minimum(launch.blockSize[axis], size - api.groupId(axis) * launch.blockSize[axis]);
  }
  if (mayBeSmaller && !launch.site) api.assumeWholeGroups();

  if (name == "get_global_size")
    return (launch.gridSize[axis] * launch.blockSize[axis]).tagged(launch.gridSize[axis].tag());
  return launch.blockSize[axis];
}

Outcome query(Call &call) {
  ApiContext &api = call.api;
  const Term dimension = call.value(0);
  if (!api.launch()->hasGroups && !call.name.starts_with("get_global"))
    api.gap("a work-group size that is left to the runtime", true);
  Term result = api.constant(call.name.ends_with("_id") || call.name.ends_with("offset") ? 0 : 1);
  for (unsigned axis = 3; axis-- > 0;) {
    const Term isThis = eq(dimension, api.constant(axis));
    if (isThis.is(1)) return queryAxis(api, call.name, axis);
    if (!isThis.is(0)) result = ite(isThis, queryAxis(api, call.name, axis), result);
  }
  return result;
}

Outcome linearId(Call &call) {
  ApiContext &api = call.api;
  if (call.name == "get_local_linear_id") return api.linearLocalId();
  const Launch &launch = *api.launch();
  Term result = api.constant(0);
  for (unsigned axis = 3; axis-- > 0;)
    result = result * queryAxis(api, "get_global_size", axis) +
             api.groupId(axis) * launch.blockSize[axis] + api.localId(axis);
  return result;
}

Outcome barrier(Call &call, unsigned width) {
  ApiContext &api = call.api;
  const Term flags = call.value(0);
  const Term fencesGlobal = bitAnd(flags, api.constant(GlobalFence));
  // The scope concerns global memory alone.
  const bool isNarrow = width == 0 && scopeOf(call) < Scope::WorkGroup && !fencesGlobal.is(0);
  if (isNarrow) api.gap("a barrier whose scope is narrower than its group", true);
  api.barrier(call.name.str() + "()", width, bitAnd(flags, api.constant(LocalFence)),
              isNarrow ? api.constant(0) : fencesGlobal);
  return Done;
}

/// `to_global` and its like give null for a pointer into another kind of memory.
Outcome castToSpace(Call &call) {
  ApiContext &api = call.api;
  const MemoryObject *object = api.objectOf(call.value(0));
  if (!object) return call.value(0);
  const StringRef space = object->space == Space::Shared    ? "local"
                          : object->space == Space::Private ? "private"
                                                            : "global";
  if (!call.name.ends_with(space)) return api.constant(0);
  // Its callers ask where the pointer leads, and not whether an argument may be null.
  const Target target = targetsOf(assuming(call.value(0), api.guard())).front();
  return target.offset + baseOf(target.object);
}

Term usualSubGroupSize(ApiContext &api) {
  struct Size {
    Term term;
  };
  Term &size = api.shared<Size>().term;
  if (!size) size = api.terms().symbol("get_sub_group_size()", {8, 64}, trait::Input);
  return size;
}

Outcome subGroup(Call &call) {
  ApiContext &api = call.api;
  const unsigned width = api.launch()->warpSize;
  const StringRef name = call.name;
  // With no size, the ids are as devices usually have them. That shows faults, and proves nothing.
  const bool isQuery = name.starts_with("get_");
  if (width == 0) api.gap("a sub-group of unknown size", !isQuery);
  if (width == 0 && !isQuery) return varyingResult(call, api.lost(IntType));
  const Term size = width != 0 ? api.constant(width) : usualSubGroupSize(api);
  if (name == "get_sub_group_local_id") return floorMod(api.linearLocalId(), size);
  if (name == "get_sub_group_id") return floorDiv(api.linearLocalId(), size);
  if (name.ends_with("num_sub_groups")) return floorDiv(api.launch()->groupSize() + size - 1, size);
  if (name.ends_with("sub_group_size")) return size;
  if (name == "sub_group_barrier") return barrier(call, width);
  if (call.size() == 0 || call.arguments[0].type->isPointerType()) return {};
  // The functions of later extensions are for those work-items that happen to call them.
  const bool needsAll = name.starts_with("sub_group_reduce") ||
                        name.starts_with("sub_group_scan") || name == "sub_group_all" ||
                        name == "sub_group_any" || name == "sub_group_broadcast";
  if (needsAll) api.collective(name.str() + "()", width);
  api.tick(ShuffleClock);
  const Term value = api.digest(call.arguments[0]);
  return needsAll && !name.contains("scan") ? uniformResult(call, value, width)
                                            : varyingResult(call, value);
}

Outcome workGroup(Call &call) {
  ApiContext &api = call.api;
  api.collective(call.name.str() + "()", 0);
  const Term value = api.digest(call.arguments[0]);
  return call.name.contains("scan") ? varyingResult(call, value) : uniformResult(call, value, 0);
}

Outcome atomic(Call &call) {
  ApiContext &api = call.api;
  const StringRef name = call.name;
  const Scope scope = scopeOf(call);
  if (name == "atomic_work_item_fence") return api.fence(scope), Done;
  if (!call.arguments[0].type->isPointerType()) return {};
  const ScalarType type = api.scalarType(call.arguments[0].type->getPointeeType());
  const bool compares = name.contains("cmpxchg") || name.contains("compare");
  if (name.contains("compare")) api.poke(call.value(1), api.lost(type), type);
  if (call.arguments[0].type->getPointeeType()->isAtomicType()) api.fence(scope);
  return api.atomic(call.value(0), type,
                    name.contains("load") ? AccessKind::AtomicRead
                    : compares            ? AccessKind::CompareSwap
                                          : AccessKind::Atomic,
                    name.contains("_add")    ? call.value(1)
                    : name.ends_with("_inc") ? api.constant(1)
                                             : Term(),
                    scope);
}

/// `vload4`, `vstore_half2_rte` and the rest.
Outcome vectorAccess(Call &call) {
  ApiContext &api = call.api;
  const bool stores = call.name.starts_with("vstore");
  const std::size_t first = stores ? 1 : 0;
  if (call.size() != first + 2) return {};
  unsigned lanes = 1;
  call.name.drop_until(llvm::isDigit).consumeInteger(10, lanes);
  const std::int64_t element = api.sizeOf(call.arguments[first + 1].type->getPointeeType());
  const bool isPadded = lanes == 3 && call.name.contains("a_half");
  const Term address =
      call.value(first + 1) + call.value(first) * (Int(isPadded ? 4 : lanes) * element);
  const Term size = api.constant(Int(lanes) * element);
  if (!call.name.contains("half")) {
    api.copy(stores ? address : call.result, stores ? call.address(0) : address, size);
    return Done;
  }
  api.touch(address, size, stores ? AccessKind::Write : AccessKind::Read,
            stores ? api.digest(call.arguments[0]) : Term());
  return varyingResult(call, api.unknowns().symbol("half", {0, 1}, trait::Data));
}

Outcome imageAccess(Call &call) {
  ApiContext &api = call.api;
  if (call.name.starts_with("read")) {
    const Term place = api.digest(call.arguments.back());
    const Term pixel = api.unknowns().dependingOn("pixel", WordType.range(), trait::Data,
                                                  dependenciesOf(std::array{place}));
    if (call.result)
      api.deriveContents(call.result, api.sizeOf(call.resultType), std::array{pixel});
    return pixel;
  }
  if (call.size() < 3) return {};
  const auto *vector = call.arguments[1].type->getAs<VectorType>();
  Term offset = api.constant(0);
  for (unsigned axis = vector ? std::min(vector->getNumElements(), 3U) : 1; axis-- > 0;)
    offset = offset * ImageSide + api.peek(call.address(1) + Int(axis) * IntType.bytes, IntType);
  const Term image = call.value(0);
  // Outside an image a write is undefined, so the made-up side is never met.
  for (unsigned axis = 0; vector && axis < 2; ++axis)
    api.assume(lt(api.peek(call.address(1) + Int(axis) * IntType.bytes, IntType),
                  api.constant(ImageSide)));
  api.touch(image + offset, api.constant(1), AccessKind::Write, api.digest(call.arguments.back()));
  return Done;
}

Outcome convert(Call &call) {
  ApiContext &api = call.api;
  if (call.name.contains("_sat")) return {};
  const QualType from = call.arguments[0].type;
  if (!call.result)
    return api.arithmetic().convert(call.value(0), api.scalarType(from),
                                    api.scalarType(call.resultType));
  const auto *source = from->getAs<VectorType>();
  const auto *target = call.resultType->getAs<VectorType>();
  if (!source || !target) return {};
  const ScalarType before = api.scalarType(source->getElementType());
  const ScalarType after = api.scalarType(target->getElementType());
  for (unsigned lane = 0; lane < target->getNumElements(); ++lane)
    api.poke(call.result + Int(lane) * after.bytes,
             api.arithmetic().convert(api.peek(call.address(0) + Int(lane) * before.bytes, before),
                                      before, after),
             after);
  return Done;
}

/// Any work-item may carry out a group's copy, so each is taken to do all of it.
Outcome groupCopy(Call &call) {
  ApiContext &api = call.api;
  if (call.size() < 4) return {};
  const std::int64_t size = api.sizeOf(call.arguments[0].type->getPointeeType());
  const bool gathers =
      call.arguments[0].type->getPointeeType().getAddressSpace() == LangAS::opencl_local;
  const Term one = api.constant(1);
  const Term stride = call.size() == 5 ? call.value(3) : one;
  api.collective(call.name.str() + "()", 0);
  const Term data = api.uniform(WordType, 0, trait::Data);
  api.asLibrary([&] {
    api.forAll(call.value(2), [&](Term index) {
      api.touch(call.value(1) + index * (gathers ? stride : one) * size, api.constant(size),
                AccessKind::Read);
      api.touch(call.value(0) + index * (gathers ? one : stride) * size, api.constant(size),
                AccessKind::Write, data);
    });
  });
  return one;
}

Outcome byPrefix(Call &call) {
  const StringRef name = call.name;
  if (name.contains("sub_group")) return subGroup(call);
  if (call.size() == 0) return {};
  if (name.starts_with("work_group_")) return workGroup(call);
  if (name.starts_with("atomic_") || name.starts_with("atom_")) return atomic(call);
  if (name.starts_with("vload") || name.starts_with("vstore")) return vectorAccess(call);
  if (name.starts_with("read_image") || name.starts_with("write_image")) return imageAccess(call);
  if (name.starts_with("get_image_") && !call.result)
    return call.api.unknowns().pure(name, call.api.scalarType(call.resultType),
                                    std::array{call.value(0)});
  if (name.starts_with("convert_")) return convert(call);
  return {};
}

} // namespace

void addOpenClBuiltins(ApiContext &api) {
  const auto on = [&](StringRef names, Handler handler) {
    api.on(names, [handler = std::move(handler)](Call &call) {
      return call.api.launch() && call.api.context().getLangOpts().OpenCL ? handler(call)
                                                                          : std::nullopt;
    });
  };
  on("*", byPrefix);
  on("get_local_id get_group_id get_global_id get_global_offset get_num_groups get_global_size "
     "get_local_size get_enqueued_local_size",
     query);
  on("get_local_linear_id get_global_linear_id", linearId);
  on("barrier work_group_barrier", [](Call &call) { return barrier(call, 0); });
  on("to_global to_local to_private", castToSpace);
  on("mem_fence read_mem_fence write_mem_fence", [](Call &call) { return call.api.fence(), Done; });
  on("async_work_group_copy async_work_group_strided_copy", groupCopy);
  on("wait_group_events", [](Call &call) {
    call.api.collective("wait_group_events()", 0);
    call.api.tick(CopyClock);
    return Done;
  });
}

} // namespace hetcheck
