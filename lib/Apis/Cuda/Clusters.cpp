// Clusters of blocks: where a block is in its own, their barrier, and each other's shared memory.
#include "Cuda.h"

namespace hetcheck {
using namespace clang;
namespace {

/// Null if the function has no vector for its result.
Term alongAxis(ApiContext &api, StringRef name, unsigned axis) {
  const Launch &launch = *api.launch();
  const Term size = api.clusterSize()[axis];
  if (name == "dim_blocks" || name == "__clusterDim") return size;
  if (name == "dim_threads") return size * launch.blockSize[axis];
  if (name == "block_index" || name == "__clusterRelativeBlockIdx")
    return floorMod(api.groupId(axis), size);
  if (name == "thread_index")
    return floorMod(api.groupId(axis), size) * launch.blockSize[axis] + api.localId(axis);
  if (name == "__clusterIdx") return floorDiv(api.groupId(axis), size);
  return name == "__clusterGridDimInClusters" ? floorDiv(launch.gridSize[axis], size) : Term();
}

Outcome clusterCall(Call &call) {
  ApiContext &api = call.api;
  const StringRef name = call.name;
  const Term threads = api.launch()->groupSize();
  if (name == "sync") return synchroniseCluster(api, "the cluster's sync()"), Done;
  if (name.contains("barrier") && (name.contains("arrive") || name.contains("wait"))) {
    api.sync(name.contains("wait") ? Sync::Kind::ClusterWait : Sync::Kind::ClusterArrive,
             name.str() + "()");
    return Done;
  }
  if (name.ends_with("map_shared_rank")) return api.inPeer(call.value(0), call.value(1));
  if (llvm::is_contained({"block_rank", "__clusterRelativeBlockRank", "get_sreg_cluster_ctarank"},
                         name))
    return api.clusterRank();
  if (llvm::is_contained({"num_blocks", "__clusterSizeInBlocks", "get_sreg_cluster_nctarank"},
                         name))
    return blocksInCluster(api);
  if (name == "num_threads" || name == "size") return blocksInCluster(api) * threads;
  if (name == "thread_rank") return api.clusterRank() * threads + api.linearLocalId();
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Term value = call.result ? alongAxis(api, name, axis) : Term();
    if (!value) return {};
    api.poke(call.result + Int(axis) * UnsignedType.bytes, value, UnsignedType);
  }
  return Done;
}

} // namespace

Term blocksInCluster(ApiContext &api) {
  const Axes size = api.clusterSize();
  return size[0] * size[1] * size[2];
}

void synchroniseCluster(ApiContext &api, std::string_view name) {
  api.barrier(name, 0);
  for (const Sync::Kind kind : {Sync::Kind::ClusterArrive, Sync::Kind::ClusterWait})
    if (!blocksInCluster(api).is(1)) api.sync(kind, name);
}

void addClusters(ApiContext &api) {
  api.on("cooperative_groups::cluster_group::* __cluster* cuda::ptx::barrier_cluster_* "
         "cuda::ptx::get_sreg_cluster_*",
         inKernels(clusterCall));
}

} // namespace hetcheck
