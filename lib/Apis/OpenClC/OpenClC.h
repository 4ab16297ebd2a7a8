// OpenCL C: its kernels and built-in functions.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

/// Also evaluates the kernels of a `.cl` file, which have no visible launch.
void addOpenClC(ApiContext &api);

/// A part of addOpenClC.
void addOpenClBuiltins(ApiContext &api);

/// Sizes count work-items, x first. A null one is left to the runtime, or is not known.
struct WorkSizes {
  unsigned rank = 3;
  Axes global, local, offset;
};
/// Evaluates a launch of a kernel of the evaluator's current unit, from `site`, and returns its
/// index. The argument for a `__local` pointer is its size in bytes. It emits no Command.
std::size_t evaluateOpenClLaunch(ApiContext &api, const clang::FunctionDecl &kernel,
                                 const Site *site, const WorkSizes &sizes,
                                 std::span<const Argument> arguments);
/// Declares the kernels of the evaluator's current unit, and evaluates those that have no launch
/// yet, each as an entry point of its own.
void evaluateUnlaunchedOpenClKernels(ApiContext &api);

} // namespace hetcheck
