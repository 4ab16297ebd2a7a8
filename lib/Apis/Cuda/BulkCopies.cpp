// Bulk and tensor copies, and the functions of libcu++ that start them.
#include "Cuda.h"

namespace hetcheck {
using namespace clang;
namespace {

constexpr Int MaxClusterSize = 16;

/// The first of `cuda::ptx`'s arguments are tags, which say what the others are.
Outcome copyByTags(Call &call) {
  const auto first = static_cast<std::size_t>(
      llvm::find_if(call.arguments,
                    [](const Argument &each) { return each.type->isPointerType(); }) -
      call.arguments.begin());
  const bool isMapped = call.name.ends_with("tensor");
  const std::size_t count = call.size() - first;
  if (count < 3) return {};
  BulkCopy copy;
  if (count > 3) copy.barrier = call.value(first + 3);
  if (count > 4) copy.peers = call.value(first + 4);
  if (isMapped) copy.map = call.value(first + (copy.barrier ? 1 : 0));
  if (!isMapped || copy.barrier) copy.destination = call.value(first);
  if (!isMapped || !copy.barrier) copy.source = call.value(first + (isMapped ? 2 : 1));
  if (!isMapped) copy.size = call.value(first + 2);
  return start(call.api, copy), Done;
}

/// `cp_async_bulk_tensor_2d_global_to_shared` and its like.
Outcome copyByName(Call &call) {
  const bool loads = call.name.ends_with("_to_shared") || call.name == "memcpy_async_tx";
  if (call.size() < 3 || (!loads && !call.name.ends_with("_to_global"))) return {};
  BulkCopy copy;
  if (loads) copy.barrier = call.address(call.size() - 1);
  if (!call.name.contains("tensor"))
    copy = {call.value(0), call.value(1), copySize(call, 2), {}, copy.barrier};
  else if (loads)
    copy = {.destination = call.value(0), .map = call.value(1), .barrier = copy.barrier};
  else
    copy = {.source = call.value(call.size() - 1), .map = call.value(0)};
  start(call.api, copy);
  return call.resultType->isVoidType() ? Done : call.api.constant(0);
}

} // namespace

void start(ApiContext &api, const BulkCopy &copy) {
  const auto toOne = [&](Term destination, Term barrier) {
    api.startBulkCopy(destination, copy.source, copy.map ? api.boxBytes(copy.map) : copy.size,
                      barrier);
  };
  if (!copy.peers) return toOne(copy.destination, copy.barrier);
  const Int blocks = blocksInCluster(api).constant().value_or(MaxClusterSize);
  for (Int rank = 0; rank < blocks; ++rank)
    api.branch(floorMod(floorDiv(copy.peers, api.constant(Int(1) << rank)), api.constant(2)), [&] {
      toOne(api.inPeer(copy.destination, api.constant(rank)),
            api.inPeer(copy.barrier, api.constant(rank)));
    });
}

void commitBulkCopies(ApiContext &api) {
  for (const Flight flight : {Flight::BulkRead, Flight::BulkWrite}) api.commit(flight);
}

void finishBulkCopies(ApiContext &api, Term kept, bool onlyReads) {
  api.finish(kept, Flight::BulkRead);
  if (!onlyReads) api.finish(kept, Flight::BulkWrite);
}

void addBulkCopies(ApiContext &api) {
  const auto on = [&](StringRef names, const Handler &handler) {
    api.on(names, inKernels(handler));
  };
  on("cuda::ptx::cp_async_bulk cuda::ptx::cp_async_bulk_tensor", copyByTags);
  on("cuda::device::experimental::cp_async_bulk_* cuda::device::memcpy_async_tx", copyByName);
  on("cuda::ptx::cp_async_bulk_commit_group cuda::device::experimental::cp_async_bulk_commit_group",
     [](Call &call) { return commitBulkCopies(call.api), Done; });
  on("cuda::ptx::cp_async_bulk_wait_group cuda::ptx::cp_async_bulk_wait_group_read "
     "cuda::device::experimental::cp_async_bulk_wait_group_read",
     [](Call &call) -> Outcome {
       const Term kept = numberGivenTo(call);
       if (!kept) return {};
       return finishBulkCopies(call.api, kept, call.name.ends_with("_read")), Done;
     });
  on("cuda::ptx::st_async", [](Call &call) {
    const Term size = call.api.constant(call.api.sizeOf(call.arguments[1].type));
    return call.api.startBulkCopy(call.value(0), {}, size, call.value(2)), Done;
  });
  on("cuda::ptx::fence_proxy_* cuda::ptx::fence_mbarrier_init "
     "cuda::device::experimental::fence_proxy_async_shared_cta",
     [](Call &) { return Done; });
}

} // namespace hetcheck
