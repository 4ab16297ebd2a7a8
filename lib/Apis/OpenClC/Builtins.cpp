// The built-in functions of OpenCL C that concern work-items and memory.
#include "Lanes.h"
#include "OpenClC.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
using namespace clang;
namespace {

constexpr Int LocalFence = 1;
constexpr Int GlobalFence = 2 | 4;
/// Pixels are laid out as if every image had this many along each side, of one byte each.
constexpr Int ImageSide = Int(1) << 14;

Term queryAxis(Evaluator &evaluator, StringRef name, unsigned axis) {
  const Launch &launch = *evaluator.launch();
  const Term offset = launch.globalOffset[axis] ? launch.globalOffset[axis] : evaluator.constant(0);
  if (name == "get_local_id") return evaluator.localId(axis);
  if (name == "get_group_id") return evaluator.groupId(axis);
  if (name == "get_global_id")
    return evaluator.groupId(axis) * launch.blockSize[axis] + evaluator.localId(axis) + offset;
  if (name == "get_global_offset") return offset;
  if (name == "get_num_groups") return launch.gridSize[axis];
  if (name == "get_global_size")
    return (launch.gridSize[axis] * launch.blockSize[axis]).tagged(launch.gridSize[axis].tag());
  return launch.blockSize[axis];
}

Outcome query(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const Term dimension = call.value(0);
  if (!evaluator.launch()->hasGroups && !call.name.starts_with("get_global"))
    evaluator.gap("a work-group size that is left to the runtime", true);
  Term result =
      evaluator.constant(call.name.ends_with("_id") || call.name.ends_with("offset") ? 0 : 1);
  for (unsigned axis = 3; axis-- > 0;) {
    const Term isThis = eq(dimension, evaluator.constant(axis));
    if (isThis.is(1)) return queryAxis(evaluator, call.name, axis);
    if (!isThis.is(0)) result = ite(isThis, queryAxis(evaluator, call.name, axis), result);
  }
  return result;
}

Outcome linearId(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (call.name == "get_local_linear_id") return evaluator.linearLocalId();
  const Launch &launch = *evaluator.launch();
  Term result = evaluator.constant(0);
  for (unsigned axis = 3; axis-- > 0;)
    result = (result * launch.gridSize[axis] + evaluator.groupId(axis)) * launch.blockSize[axis] +
             evaluator.localId(axis);
  return result;
}

Outcome barrier(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const Term flags = call.value(0);
  evaluator.barrier(call.name.str() + "()", 0, bitAnd(flags, evaluator.constant(LocalFence)),
                    bitAnd(flags, evaluator.constant(GlobalFence)));
  return Done;
}

Outcome subGroup(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const unsigned width = evaluator.launch()->warpSize;
  const StringRef name = call.name;
  if (width == 0) {
    evaluator.gap("a sub-group of unknown size", true);
    return varyingResult(call, evaluator.lost(IntType));
  }
  const Term size = evaluator.constant(width);
  if (name == "get_sub_group_local_id") return floorMod(evaluator.linearLocalId(), size);
  if (name == "get_sub_group_id") return floorDiv(evaluator.linearLocalId(), size);
  if (name.ends_with("num_sub_groups"))
    return floorDiv(evaluator.launch()->groupSize() + (width - 1), size);
  if (name.ends_with("sub_group_size")) return size;
  if (name == "sub_group_barrier") return evaluator.barrier("sub_group_barrier()", width), Done;
  if (call.size() == 0 || call.arguments[0].type->isPointerType()) return {};
  evaluator.tick(ShuffleClock);
  const Term value = evaluator.digest(call.arguments[0]);
  const bool isUniform = name.starts_with("sub_group_reduce") || name == "sub_group_all" ||
                         name == "sub_group_any" || name == "sub_group_broadcast";
  return isUniform ? uniformResult(call, value, width) : varyingResult(call, value);
}

Outcome workGroup(Call &call) {
  Evaluator &evaluator = call.evaluator;
  evaluator.collective(call.name.str() + "()", 0);
  const Term value = evaluator.digest(call.arguments[0]);
  return call.name.contains("scan") ? varyingResult(call, value) : uniformResult(call, value, 0);
}

Outcome atomic(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const StringRef name = call.name;
  if (name == "atomic_work_item_fence") return evaluator.fence(), Done;
  if (!call.arguments[0].type->isPointerType()) return {};
  const ScalarType type = evaluator.scalarType(call.arguments[0].type->getPointeeType());
  const bool compares = name.contains("cmpxchg") || name.contains("compare");
  if (name.contains("compare")) evaluator.poke(call.value(1), evaluator.lost(type), type);
  if (call.arguments[0].type->getPointeeType()->isAtomicType()) evaluator.fence();
  return evaluator.atomic(call.value(0), type,
                          name.contains("load") ? AccessKind::AtomicRead
                          : compares            ? AccessKind::CompareSwap
                                                : AccessKind::Atomic,
                          name.contains("_add")    ? call.value(1)
                          : name.ends_with("_inc") ? evaluator.constant(1)
                                                   : Term());
}

/// `vload4`, `vstore_half2_rte` and the rest.
Outcome vectorAccess(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const bool stores = call.name.starts_with("vstore");
  const std::size_t first = stores ? 1 : 0;
  if (call.size() != first + 2) return {};
  unsigned lanes = 1;
  call.name.drop_until(llvm::isDigit).consumeInteger(10, lanes);
  const std::int64_t element = evaluator.sizeOf(call.arguments[first + 1].type->getPointeeType());
  const bool isPadded = lanes == 3 && call.name.contains("a_half");
  const Term address =
      call.value(first + 1) + call.value(first) * (Int(isPadded ? 4 : lanes) * element);
  const Term size = evaluator.constant(Int(lanes) * element);
  if (!call.name.contains("half")) {
    evaluator.copy(stores ? address : call.result, stores ? call.address(0) : address, size);
    return Done;
  }
  evaluator.touch(address, size, stores ? AccessKind::Write : AccessKind::Read,
                  stores ? evaluator.digest(call.arguments[0]) : Term());
  return varyingResult(call, evaluator.unknowns().symbol("half", {0, 1}, trait::Data));
}

Outcome imageAccess(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (call.name.starts_with("read")) {
    const Term place = evaluator.digest(call.arguments.back());
    const Term pixel = evaluator.unknowns().dependingOn("pixel", WordType.range(), trait::Data,
                                                        dependenciesOf(std::array{place}));
    if (call.result)
      evaluator.deriveContents(call.result, evaluator.sizeOf(call.resultType), std::array{pixel});
    return pixel;
  }
  if (call.size() < 3) return {};
  const auto *vector = call.arguments[1].type->getAs<VectorType>();
  Term offset = evaluator.constant(0);
  for (unsigned axis = vector ? std::min(vector->getNumElements(), 3U) : 1; axis-- > 0;)
    offset =
        offset * ImageSide + evaluator.peek(call.address(1) + Int(axis) * IntType.bytes, IntType);
  const Term image = call.value(0);
  // Outside an image a write is undefined, so the made-up side is never met.
  for (unsigned axis = 0; vector && axis < 2; ++axis)
    evaluator.assume(lt(evaluator.peek(call.address(1) + Int(axis) * IntType.bytes, IntType),
                        evaluator.constant(ImageSide)));
  evaluator.touch(image + offset, evaluator.constant(1), AccessKind::Write,
                  evaluator.digest(call.arguments.back()));
  return Done;
}

Outcome convert(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (call.name.contains("_sat")) return {};
  const QualType from = call.arguments[0].type;
  if (!call.result)
    return evaluator.arithmetic().convert(call.value(0), evaluator.scalarType(from),
                                          evaluator.scalarType(call.resultType));
  const auto *source = from->getAs<VectorType>();
  const auto *target = call.resultType->getAs<VectorType>();
  if (!source || !target) return {};
  const ScalarType before = evaluator.scalarType(source->getElementType());
  const ScalarType after = evaluator.scalarType(target->getElementType());
  for (unsigned lane = 0; lane < target->getNumElements(); ++lane)
    evaluator.poke(
        call.result + Int(lane) * after.bytes,
        evaluator.arithmetic().convert(
            evaluator.peek(call.address(0) + Int(lane) * before.bytes, before), before, after),
        after);
  return Done;
}

/// Any work-item may carry out a group's copy, so each is taken to do all of it.
Outcome groupCopy(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (call.size() < 4) return {};
  const std::int64_t size = evaluator.sizeOf(call.arguments[0].type->getPointeeType());
  const bool gathers =
      call.arguments[0].type->getPointeeType().getAddressSpace() == LangAS::opencl_local;
  const Term one = evaluator.constant(1);
  const Term stride = call.size() == 5 ? call.value(3) : one;
  evaluator.collective(call.name.str() + "()", 0);
  std::vector<Access> &accesses = evaluator.launch()->accesses;
  const std::size_t before = accesses.size();
  const Term data = evaluator.uniform(WordType, 0, trait::Data);
  evaluator.forAll(call.value(2), [&](Term index) {
    evaluator.touch(call.value(1) + index * (gathers ? stride : one) * size,
                    evaluator.constant(size), AccessKind::Read);
    evaluator.touch(call.value(0) + index * (gathers ? one : stride) * size,
                    evaluator.constant(size), AccessKind::Write, data);
  });
  for (std::size_t index = before; index < accesses.size(); ++index)
    accesses[index].byLibrary = true;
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
    return call.evaluator.unknowns().pure(name, call.evaluator.scalarType(call.resultType),
                                          std::array{call.value(0)});
  if (name.starts_with("convert_")) return convert(call);
  return {};
}

} // namespace

void addOpenClBuiltins(Evaluator &evaluator) {
  const auto on = [&](StringRef names, Handler handler) {
    evaluator.on(names, [handler = std::move(handler)](Call &call) {
      return call.evaluator.launch() && call.evaluator.context().getLangOpts().OpenCL
                 ? handler(call)
                 : std::nullopt;
    });
  };
  on("*", byPrefix);
  on("get_local_id get_group_id get_global_id get_global_offset get_num_groups get_global_size "
     "get_local_size get_enqueued_local_size",
     query);
  on("get_local_linear_id get_global_linear_id", linearId);
  on("barrier work_group_barrier", barrier);
  on("mem_fence read_mem_fence write_mem_fence",
     [](Call &call) { return call.evaluator.fence(), Done; });
  on("async_work_group_copy async_work_group_strided_copy", groupCopy);
  on("wait_group_events", [](Call &call) {
    call.evaluator.collective("wait_group_events()", 0);
    call.evaluator.tick(CopyClock);
    return Done;
  });
}

} // namespace hetcheck
