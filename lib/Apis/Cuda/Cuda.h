// CUDA and HIP: their kernels and what device code calls.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

void addCudaDevice(ApiContext &api);

/// The parts of addCudaDevice.
void addCudaLaunches(ApiContext &api);
void addLaunchCalls(ApiContext &api);
void addCudaIntrinsics(ApiContext &api);
void addCudaAtomics(ApiContext &api);
void addTextures(ApiContext &api);
void addCooperativeGroups(ApiContext &api);
void addBarrierObjects(ApiContext &api);
void addBulkCopies(ApiContext &api);
void addClusters(ApiContext &api);
void addCub(ApiContext &api);
void addMatrixFragments(ApiContext &api);
void addPipelines(ApiContext &api);
void addPtx(ApiContext &api);
void addSurfaces(ApiContext &api);

/// Runs `access` as what a warp does to memory as one. Its lanes meet before and after, which is
/// taken to order their other accesses.
void asOneWarp(ApiContext &api, std::string_view name, llvm::function_ref<void()> access);

/// `mask` is null for the whole warp.
void synchroniseWarp(ApiContext &api, std::string_view name, Term mask);
/// The lane that `elect.sync` picks. Which one is unspecified, so it is taken to be the lowest.
Term electedLane(ApiContext &api, Term mask);

Term blocksInCluster(ApiContext &api);
void synchroniseCluster(ApiContext &api, std::string_view name);

struct BulkCopy {
  /// With a map, the end in global memory and the size are null.
  Term destination, source, size, map;
  /// Null if it completes in a batch.
  Term barrier;
  /// A mask of the cluster's blocks that each get it; null for just the one that is addressed.
  Term peers;
};
void start(ApiContext &api, const BulkCopy &copy);
void commitBulkCopies(ApiContext &api);
void finishBulkCopies(ApiContext &api, Term kept, bool onlyReads);

/// A model that passes over calls made on the host.
Handler inKernels(Handler handler);

/// The first of a call's template arguments; null if it is no number.
Term numberGivenTo(Call &call);
/// A copy that a `cuda::memcpy_async` or its like starts, with the destination at `first`. Of a
/// group before that, the first member is taken to copy all.
void startCopyOf(Call &call, std::size_t first);
/// The rank of the thread in the group of an argument; null if that is not known.
Term rankInGroup(Call &call, std::size_t index);
/// An argument that is a number or a `cuda::aligned_size_t`.
Term copySize(Call &call, std::size_t index);

struct LaunchConfiguration {
  Axes grid, block;
  /// Either may be null.
  Term sharedBytes, stream;
  /// False if it is known not to be.
  bool isCooperative = true;
  /// Null for what the kernel asks for, and lost if it is not known.
  Axes cluster;
};
/// Of the kernel's language and target.
unsigned warpSizeOf(ApiContext &api);
Axes readDim3(ApiContext &api, Term address);
/// Evaluates a launch of the kernel that `function` points to, with `parameters` pointing to the
/// addresses of its arguments. Nothing if the kernel has no body here. It emits no Command.
std::optional<std::size_t> evaluateLaunch(ApiContext &api, Term function,
                                          const LaunchConfiguration &configuration,
                                          Term parameters);
/// The same, and puts it in its stream.
void launchWithAddresses(ApiContext &api, Term function, const LaunchConfiguration &configuration,
                         Term parameters);
/// The same for arguments as a template forwards them, yet to be converted.
void launchWithArguments(ApiContext &api, Term function, const LaunchConfiguration &configuration,
                         std::span<const Argument> arguments);
/// With no `launch`, the kernel may do anything to what `pointers` lead to.
Command kernelCommand(ApiContext &api, std::optional<std::size_t> launch,
                      std::span<const Term> pointers);

} // namespace hetcheck
