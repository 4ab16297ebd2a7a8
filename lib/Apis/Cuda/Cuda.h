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
void addThrust(ApiContext &api);
void addCooperativeGroups(ApiContext &api);
void addCub(ApiContext &api);
void addMatrixFragments(ApiContext &api);
void addPipelines(ApiContext &api);
void addPtx(ApiContext &api);
void addSurfaces(ApiContext &api);

/// Runs `access` as what a warp does to memory as one. Its lanes meet before and after, which is
/// taken to order their other accesses.
void asOneWarp(ApiContext &api, std::string_view name, llvm::function_ref<void()> access);

/// A barrier of the block that its threads need not reach by the same instruction.
void unalignedBarrier(ApiContext &api, std::string_view name, Term number);

/// A model that passes over calls made on the host.
Handler inKernels(Handler handler);

/// An argument that is a number or a `cuda::aligned_size_t`.
Term copySize(Call &call, std::size_t index);

struct LaunchConfiguration {
  Axes grid, block;
  /// Either may be null.
  Term sharedBytes, stream;
  /// False if it is known not to be.
  bool isCooperative = true;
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
