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
/// Coalesced groups, whose members are not followed.
constexpr Int Other = -2;
constexpr Int Cluster = -3;

std::optional<Int> widthOfType(ApiContext &api, QualType type) {
  const StringRef name = api.className(type).rsplit("::").second;
  if (name == "thread_block") return Block;
  if (name == "grid_group") return Grid;
  if (name == "coalesced_group") return Other;
  if (name == "cluster_group") return Cluster;
  if (name.contains("thread_block_tile")) return ApiContext::integerArgument(type, 0);
  return std::nullopt;
}

Int widthOf(ApiContext &api, Term address, QualType type) {
  if (const std::optional<Int> width = widthOfType(api, type)) return *width;
  return api.peek(address, IntType).constant().value_or(Other);
}

Term linear(const Axes &ids, const Axes &sizes) {
  return ids[0] + sizes[0] * (ids[1] + sizes[1] * ids[2]);
}

Term blockRank(ApiContext &api) {
  const Launch &launch = *api.launch();
  return linear({api.groupId(0), launch.groupId[1], launch.groupId[2]}, launch.gridSize);
}

Outcome position(Call &call, Int width, QualType type) {
  ApiContext &api = call.api;
  const Launch &launch = *api.launch();
  const StringRef name = call.name;
  const Term blocks = launch.gridSize[0] * launch.gridSize[1] * launch.gridSize[2];
  const Term size = width == Grid    ? blocks * launch.groupSize()
                    : width == Block ? launch.groupSize()
                                     : api.constant(width);
  const bool isRank = name == "thread_rank";
  if (name == "is_valid") return api.constant(width != Grid || launch.isCooperative);
  if (name == "size" || name == "num_threads" || name == "group_size" || isRank) {
    if (width <= Other) return api.lost(UnsignedType);
    if (!isRank) return size;
    const Term own = api.linearLocalId();
    return width == Grid    ? blockRank(api) * launch.groupSize() + own
           : width == Block ? own
                            : floorMod(own, size);
  }
  if (width == Grid && name == "num_blocks") return blocks;
  if (width == Grid && name == "block_rank") return blockRank(api);
  if (width > 0 && name.starts_with("meta_group")) {
    const Int outer = widthOfType(api, ApiContext::typeArgument(type, 1)).value_or(Block);
    if (name == "meta_group_size")
      return floorDiv((outer > 0 ? api.constant(outer) : launch.groupSize()) + (width - 1), size);
    const Term own = api.linearLocalId();
    return floorDiv(outer > 0 ? floorMod(own, api.constant(outer)) : own, size);
  }
  if (!call.result || api.className(call.resultType) != "dim3" || width <= Other) return {};
  for (unsigned axis = 0; axis < 3; ++axis) {
    Term value = width == Grid ? launch.gridSize[axis] : launch.blockSize[axis];
    if (name == "group_index" || name == "block_index") value = api.groupId(axis);
    if (name == "thread_index")
      value = api.localId(axis) +
              (width == Grid ? api.groupId(axis) * launch.blockSize[axis] : api.constant(0));
    if (name == "dim_threads" && width == Grid) value = value * launch.blockSize[axis];
    api.poke(call.result + Int(axis) * UnsignedType.bytes, value, UnsignedType);
  }
  return Done;
}

void synchronise(ApiContext &api, Int width) {
  if (width == Grid)
    api.gridBarrier("the grid's sync()");
  else if (width == Cluster)
    synchroniseCluster(api, "the cluster's sync()");
  else if (width == Other)
    api.gap("the sync() of a group whose members are not known", true);
  else
    api.barrier("sync()", static_cast<unsigned>(width));
}

/// `first` is the position of the first argument after the group.
Outcome exchange(Call &call, Int width, std::size_t first) {
  ApiContext &api = call.api;
  const StringRef name = call.name;
  const bool isUniform = name == "any" || name == "all" || name == "ballot" || name == "reduce";
  if (first >= call.size() ||
      (!isUniform && !name.starts_with("shfl") && !name.ends_with("_scan") && name != "match_any"))
    return {};
  const Term value = api.digest(call.arguments[first]);
  api.tick(ShuffleClock);
  if (width < 0) return varyingResult(call, api.lost(IntType));
  const auto lanes = static_cast<unsigned>(width);
  if (lanes > api.launch()->warpSize)
    api.gap("a collective of a tile of several warps", true);
  else
    api.collective(name.str() + "()", lanes);
  if (isUniform) return uniformResult(call, value, lanes);
  if (!name.starts_with("shfl") || call.result) return varyingResult(call, value);
  const Shuffle kind = name == "shfl"        ? Shuffle::Index
                       : name == "shfl_up"   ? Shuffle::Up
                       : name == "shfl_down" ? Shuffle::Down
                                             : Shuffle::Xor;
  return shuffled(api, kind, value, api.scalarType(call.resultType), call.value(first + 1), lanes);
}

/// Which member copies what is unspecified, so the first is taken to copy all.
Outcome groupCopy(Call &call, Int width) {
  ApiContext &api = call.api;
  if (width < 0 || call.size() == 0) return {};
  if (call.name == "wait" || call.name == "wait_prior") {
    const Term kept = numberGivenTo(call);
    api.finish(kept ? kept : api.constant(0));
    return synchronise(api, width), Done;
  }
  if (call.name != "memcpy_async" || call.size() < 4 || !call.arguments[1].type->isPointerType())
    return {};
  const bool countsElements = call.size() == 5;
  const Term size = countsElements ? minimum(copySize(call, 2), copySize(call, 4)) *
                                         api.sizeOf(call.arguments[1].type->getPointeeType())
                                   : copySize(call, 3);
  api.branch(negation(rankInGroup(call, 0)),
             [&] { api.startCopy(call.value(1), call.value(countsElements ? 3 : 2), size); });
  api.commit();
  return Done;
}

/// Whether the first lane of a warp gets here whenever any of its lanes does.
bool hasFirstLane(ApiContext &api) {
  const Launch &launch = *api.launch();
  const Term id = launch.localId[0];
  const Term width = api.constant(launch.warpSize);
  return floorMod(launch.blockSize[0], width).is(0) &&
         assuming(substitute(api.guard(), {{id, floorDiv(id, width) * width}}), api.guard()).is(1);
}

/// Which member makes the call is unspecified, so the first is taken to.
Outcome invokeOne(Call &call, Int width) {
  ApiContext &api = call.api;
  if (call.name != "invoke_one" || call.size() < 2) return {};
  Term rank = rankInGroup(call, 0);
  if (width == Other && hasFirstLane(api)) {
    rank = laneOf(api);
    api.assumeInWords("a coalesced group has all the lanes that come its way");
  }
  if (!rank) return {};
  bool isFollowed = true;
  api.branch(negation(rank), [&] {
    isFollowed = api.invoke(call.arguments[1], std::span(call.arguments).subspan(2)).has_value();
  });
  return isFollowed ? Outcome(Done) : Outcome();
}

Outcome groupCall(Call &call) {
  ApiContext &api = call.api;
  const auto isGroup = [&](QualType type) {
    return api.className(type) == "cooperative_groups::thread_group" || widthOfType(api, type);
  };
  const bool isMember = call.self && isGroup(call.selfType);
  const auto *method = dyn_cast<CXXMethodDecl>(call.callee);
  QualType type = isMember ? call.selfType : call.size() > 0 ? call.arguments[0].type : QualType();
  if (method && !call.self) type = api.context().getCanonicalTagType(method->getParent());
  if (call.result && isGroup(call.resultType)) {
    std::optional<Int> width = widthOfType(api, call.resultType);
    if (!width && call.name == "tiled_partition" && widthOf(api, call.address(0), type) != Other)
      width = call.value(1).constant();
    else if (!width && call.name != "tiled_partition" && !type.isNull())
      width =
          widthOf(api, call.name == "(conversion)" ? call.self : call.address(0),
                  call.name == "(conversion)" || call.size() == 0 ? type : call.arguments[0].type);
    api.poke(call.result, api.constant(width.value_or(Other)), IntType);
    return Done;
  }
  if (type.isNull() || !isGroup(type)) return {};
  const Int width = method ? widthOf(api, call.self ? call.self : api.constant(0), type)
                           : widthOf(api, call.address(0), type);
  if (call.name == "sync" || call.name == "synchronize") return synchronise(api, width), Done;
  if (const Outcome answer = position(call, width, type)) return answer;
  if (const Outcome answer = groupCopy(call, width)) return answer;
  if (const Outcome answer = invokeOne(call, width)) return answer;
  if (const Outcome answer = exchange(call, width, method ? 0 : 1)) return answer;
  api.gap("a call of '" + api.nameOf(*call.callee).str() + "'", true);
  return varyingResult(call, api.lost(IntType));
}

} // namespace

Term rankInGroup(Call &call, std::size_t index) {
  ApiContext &api = call.api;
  if (!call.className(index).starts_with("cooperative_groups::")) return {};
  const Int width = widthOf(api, call.address(index), call.arguments[index].type);
  if (width < 0) return {};
  return width == Block ? api.linearLocalId() : floorMod(api.linearLocalId(), api.constant(width));
}

void addCooperativeGroups(ApiContext &api) {
  api.on("cooperative_groups::*", inKernels(groupCall));
}

} // namespace hetcheck
