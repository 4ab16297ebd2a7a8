// Cooperative groups. A group is known by its width, which its type gives or else its first word.
#include "Cuda.h"
#include "Lanes.h"

#include <clang/AST/DeclTemplate.h>

#include <bit>

namespace hetcheck {
using namespace clang;
namespace {

constexpr Int Block = 0;
constexpr Int Grid = -1;
/// Coalesced groups and clusters, whose members are not followed.
constexpr Int Other = -2;

std::optional<Int> widthOfType(Evaluator &evaluator, QualType type) {
  const StringRef name = evaluator.className(type).rsplit("::").second;
  if (name == "thread_block") return Block;
  if (name == "grid_group") return Grid;
  if (name == "coalesced_group" || name == "cluster_group") return Other;
  if (name.contains("thread_block_tile")) return Evaluator::integerArgument(type, 0);
  return std::nullopt;
}

Int widthOf(Evaluator &evaluator, Term address, QualType type) {
  if (const std::optional<Int> width = widthOfType(evaluator, type)) return *width;
  return evaluator.peek(address, IntType).constant().value_or(Other);
}

Term linear(const Axes &ids, const Axes &sizes) {
  return ids[0] + sizes[0] * (ids[1] + sizes[1] * ids[2]);
}

Term blockRank(Evaluator &evaluator) {
  const Launch &launch = *evaluator.launch();
  return linear({evaluator.groupId(0), launch.groupId[1], launch.groupId[2]}, launch.gridSize);
}

Outcome position(Call &call, Int width, QualType type) {
  Evaluator &evaluator = call.evaluator;
  const Launch &launch = *evaluator.launch();
  const StringRef name = call.name;
  const Term blocks = launch.gridSize[0] * launch.gridSize[1] * launch.gridSize[2];
  const Term size = width == Grid    ? blocks * launch.groupSize()
                    : width == Block ? launch.groupSize()
                                     : evaluator.constant(width);
  const bool isRank = name == "thread_rank";
  if (name == "is_valid") return evaluator.constant(1);
  if (name == "size" || name == "num_threads" || name == "group_size" || isRank) {
    if (width == Other) return evaluator.lost(UnsignedType);
    if (!isRank) return size;
    const Term own = evaluator.linearLocalId();
    return width == Grid    ? blockRank(evaluator) * launch.groupSize() + own
           : width == Block ? own
                            : floorMod(own, size);
  }
  if (width == Grid && name == "num_blocks") return blocks;
  if (width == Grid && name == "block_rank") return blockRank(evaluator);
  if (width > 0 && name.starts_with("meta_group")) {
    const Int outer = widthOfType(evaluator, Evaluator::typeArgument(type, 1)).value_or(Block);
    if (name == "meta_group_size")
      return floorDiv((outer > 0 ? evaluator.constant(outer) : launch.groupSize()) + (width - 1),
                      size);
    const Term own = evaluator.linearLocalId();
    return floorDiv(outer > 0 ? floorMod(own, evaluator.constant(outer)) : own, size);
  }
  if (!call.result || evaluator.className(call.resultType) != "dim3" || width == Other) return {};
  for (unsigned axis = 0; axis < 3; ++axis) {
    Term value = width == Grid ? launch.gridSize[axis] : launch.blockSize[axis];
    if (name == "group_index" || name == "block_index") value = evaluator.groupId(axis);
    if (name == "thread_index")
      value = evaluator.localId(axis) + (width == Grid
                                             ? evaluator.groupId(axis) * launch.blockSize[axis]
                                             : evaluator.constant(0));
    if (name == "dim_threads" && width == Grid) value = value * launch.blockSize[axis];
    evaluator.poke(call.result + Int(axis) * UnsignedType.bytes, value, UnsignedType);
  }
  return Done;
}

void synchronise(Evaluator &evaluator, Int width) {
  if (width == Grid)
    evaluator.gridBarrier("the grid's sync()");
  else if (width == Other)
    evaluator.gap("the sync() of a group whose members are not known", true);
  else
    evaluator.barrier("sync()", static_cast<unsigned>(width));
}

/// `first` is the position of the first argument after the group.
Outcome exchange(Call &call, Int width, std::size_t first) {
  Evaluator &evaluator = call.evaluator;
  const StringRef name = call.name;
  const bool isUniform = name == "any" || name == "all" || name == "ballot" || name == "reduce";
  if (first >= call.size() ||
      (!isUniform && !name.starts_with("shfl") && !name.ends_with("_scan") && name != "match_any"))
    return {};
  const Term value = evaluator.digest(call.arguments[first]);
  evaluator.tick(ShuffleClock);
  if (width < 0) return varyingResult(call, evaluator.lost(IntType));
  const auto lanes = static_cast<unsigned>(width);
  if (lanes > evaluator.launch()->warpSize)
    evaluator.gap("a collective of a tile of several warps", true);
  else
    evaluator.collective(name.str() + "()", lanes);
  if (isUniform) return uniformResult(call, value, lanes);
  if (!name.starts_with("shfl") || call.result) return varyingResult(call, value);
  const Shuffle kind = name == "shfl"        ? Shuffle::Index
                       : name == "shfl_up"   ? Shuffle::Up
                       : name == "shfl_down" ? Shuffle::Down
                                             : Shuffle::Xor;
  return shuffled(evaluator, kind, value, evaluator.scalarType(call.resultType),
                  call.value(first + 1), lanes);
}

/// Which member copies what is unspecified, so the first is taken to copy all.
Outcome groupCopy(Call &call, Int width) {
  Evaluator &evaluator = call.evaluator;
  if (width < 0 || call.size() == 0) return {};
  if (call.name == "wait" || call.name == "wait_prior") {
    const TemplateArgumentList *given = call.callee->getTemplateSpecializationArgs();
    const bool keepsSome = given && given->get(0).getKind() == TemplateArgument::Integral;
    evaluator.awaitCopies(
        evaluator.constant(keepsSome ? given->get(0).getAsIntegral().getExtValue() : 0));
    return synchronise(evaluator, width), Done;
  }
  if (call.name != "memcpy_async" || call.size() < 4 || !call.arguments[1].type->isPointerType())
    return {};
  const bool countsElements = call.size() == 5;
  const Term size = countsElements ? minimum(copySize(call, 2), copySize(call, 4)) *
                                         evaluator.sizeOf(call.arguments[1].type->getPointeeType())
                                   : copySize(call, 3);
  const Term own = evaluator.linearLocalId();
  const Term rank = width == Block ? own : floorMod(own, evaluator.constant(width));
  evaluator.branch(negation(rank), [&] {
    evaluator.startCopy(call.value(1), call.value(countsElements ? 3 : 2), size);
  });
  evaluator.commitCopies();
  return Done;
}

Outcome groupCall(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const auto isGroup = [&](QualType type) {
    return evaluator.className(type) == "cooperative_groups::thread_group" ||
           widthOfType(evaluator, type);
  };
  const bool isMember = call.self && isGroup(call.selfType);
  const auto *method = dyn_cast<CXXMethodDecl>(call.callee);
  QualType type = isMember ? call.selfType : call.size() > 0 ? call.arguments[0].type : QualType();
  if (method && !call.self) type = evaluator.context().getCanonicalTagType(method->getParent());
  if (call.result && isGroup(call.resultType)) {
    std::optional<Int> width = widthOfType(evaluator, call.resultType);
    if (!width && call.name == "tiled_partition" &&
        widthOf(evaluator, call.address(0), type) != Other)
      width = call.value(1).constant();
    else if (!width && call.name != "tiled_partition" && !type.isNull())
      width =
          widthOf(evaluator, call.name == "(conversion)" ? call.self : call.address(0),
                  call.name == "(conversion)" || call.size() == 0 ? type : call.arguments[0].type);
    evaluator.poke(call.result, evaluator.constant(width.value_or(Other)), IntType);
    return Done;
  }
  if (type.isNull() || !isGroup(type)) return {};
  const Int width = method ? widthOf(evaluator, call.self ? call.self : evaluator.constant(0), type)
                           : widthOf(evaluator, call.address(0), type);
  if (call.name == "sync" || call.name == "synchronize") return synchronise(evaluator, width), Done;
  if (const Outcome answer = position(call, width, type)) return answer;
  if (const Outcome answer = groupCopy(call, width)) return answer;
  if (const Outcome answer = exchange(call, width, method ? 0 : 1)) return answer;
  evaluator.gap("a call of '" + evaluator.nameOf(*call.callee).str() + "'", true);
  return varyingResult(call, evaluator.lost(IntType));
}

} // namespace

void addCooperativeGroups(Evaluator &evaluator) {
  evaluator.on("cooperative_groups::*", inKernels(groupCall));
}

} // namespace hetcheck
