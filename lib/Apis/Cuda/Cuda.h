// CUDA and HIP: their kernels and what device code calls.
#pragma once

#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {

void addCudaDevice(Evaluator &evaluator);

/// The parts of addCudaDevice.
void addCudaLaunches(Evaluator &evaluator);
void addCudaIntrinsics(Evaluator &evaluator);
void addCooperativeGroups(Evaluator &evaluator);
void addCub(Evaluator &evaluator);

/// A model that passes over calls made on the host.
Handler inKernels(Handler handler);

struct LaunchConfiguration {
  Axes grid, block;
  /// Either may be null.
  Term sharedBytes, stream;
};
Axes readDim3(Evaluator &evaluator, Term address);
/// Evaluates a launch of the kernel that `function` points to, with `parameters` pointing to the
/// addresses of its arguments. Nothing if the kernel has no body here. It emits no Command.
std::optional<std::size_t> evaluateLaunch(Evaluator &evaluator, Term function,
                                          const LaunchConfiguration &configuration,
                                          Term parameters);

} // namespace hetcheck
